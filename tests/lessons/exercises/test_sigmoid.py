NEVER_NEGATIVE = {"slopes of a neuron": ["y_hat"]}
BY_SYMPY = """
output = 1 / (1 + sp.exp(theta - w * x))
my_slope_by_w, my_slope_by_theta = output.diff(w), output.diff(theta)
"""
SPOILT = [
    ("centre of the sigmoid", "theta / w", "-theta / w", "threshold is added"),
    ("centre of the sigmoid", "theta / w", "theta", "moves the centre"),
    ("centre of the sigmoid", "w / 4", "0.25", "changes the slope"),
    ("slope of the sigmoid", "1 - output", "1 - x", "both factors"),
    ("slopes of a neuron", "-y_hat", "y_hat", "subtracted"),
    ("slopes of a neuron", "y_hat * (1 - y_hat)", "1", "f′ is missing"),
    ("slopes of a neuron", " * x", "", "x times as fast"),
    ("slope of tanh", "1 - t**2", "t * (1 - t)", "sigmoid's rule"),
    ("slope of tanh", "1 - t**2", "(1 + t) * (1 - t) / 2", "factor 2"),
    ("centre of the sigmoid", "w / 4", "abs(w) / 4", "negative gain"),
    ("centre of the sigmoid", "w / 4", "w", "slope 1/4"),
    ("centre of the sigmoid", "w / 4", "w * f(0)", "f's value"),
    ("centre of the sigmoid", "position, steepness", "steepness, position", "position first"),
    ("slope of the sigmoid", "output * (", "x * (", "first factor"),
    ("slope of the sigmoid", " * (1 - output)", "", "that is the output"),
    ("slope of the sigmoid", "1 - output", "output - 1", "minus signs"),
    ("slopes of a neuron", " * x", " * w", "for nudging x"),
    ("slope of tanh", "1 - t**2", "(1 + t) / 2 * (1 - t) / 2", "two factors of 2"),
    ("slope of tanh", "t**2", "sp.tanh(t) ** 2", "tanh x already"),
]
ALSO_RIGHT = [
    ("slope of the sigmoid", "my_slope = lambda x: np.exp(-x) / (1 + np.exp(-x)) ** 2"),
    ("slope of the sigmoid", "my_slope = lambda x: bp.sigmoid(x) * f(-x)"),
    ("centre of the sigmoid", "my_centre = lambda w, theta: [theta * w**-1, w * slope(0)]"),
    ("slopes of a neuron", BY_SYMPY),
    ("slope of tanh", "my_answer = 4 * ((1 + t) / 2) * (1 - (1 + t) / 2)"),
]
