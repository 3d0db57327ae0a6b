import pytest

from .posed import POSED

NEVER_NEGATIVE = {
    "training loop": ["Y", "eta_out", "eta_hidden", "epochs"],
    "error of a column": ["Y_hat", "y"],
    "accumulated BP": ["Y", "eta"],
    "adaptive rate": ["eta", "epochs"],
    "twin units": ["q", "twins"],
    "momentum": ["Y", "eta", "mu", "epochs"],
    "weight decay": ["eta", "b_h", "lam"],
}
EPOCHS, SAMPLES = "for _ in range(epochs):", "for x, y in zip(X, Y, strict=True):"
G_SLOPE, E_SLOPE = "y_hat * (1 - y_hat) * ", "b * (1 - b) * "
SPOILT_LOOPS = [
    ({"(y - y_hat)": "(y_hat - y)"}, "every step goes uphill"),
    ({"+ eta": "- 1 * eta", "a - eta": "a + eta"}, "every step goes uphill"),
    ({"e = b": "e = -b"}, "sign in the hidden layer"),
    ({"+ eta": "- eta"}, "flipped weight signs"),
    ({"w + eta": "w - eta"}, "Δw"),
    ({"v + eta": "v - eta"}, "Δv"),
    ({"theta - eta_out": "theta + eta_out"}, "formula 14."),
    ({"gamma - eta_hidden": "gamma + eta_hidden"}, "formula 16."),
    ({"a - eta_": "a + eta_"}, "formulas 14 and 16"),
    ({"- gamma)": "+ gamma)", "- theta)": "+ theta)"}, "thresholds added"),
    ({" - gamma)": ")", " - theta)": ")"}, "thresholds left out"),
    ({G_SLOPE: ""}, "missing f′ in g."),
    ({E_SLOPE: ""}, "missing f′ in e."),
    ({G_SLOPE: "", E_SLOPE: ""}, "missing f′ in both"),
    ({G_SLOPE: "f(y_hat) * f(-y_hat) * ", E_SLOPE: "f(b) * f(-b) * "}, "f applied twice"),
    ({"(w @ g)": "((w + eta_out * np.outer(b, g)) @ g)"}, "before e_h"),
    ({"eta_out, eta_hidden": "eta_hidden, eta_out"}, "swapped rates"),
    ({"eta_hidden *": "eta_out *"}, "one rate, eta_out"),
    ({"eta_out *": "eta_hidden *"}, "one rate, eta_hidden"),
    ({"eta_out * ": "", "eta_hidden * ": ""}, "rates are left out"),
    ({f" {p} = {p}": f" new_{p} = {p}" for p in ("v", "w", "gamma", "theta")}, "nothing has"),
    ({"theta = theta": "_ = theta", "gamma = gamma": "_ = gamma"}, "thresholds never change"),
    ({"v = v": "_ = v", "gamma = gamma": "_ = gamma"}, "hidden layer never changes"),
    ({"    return": "        return"}, "only one epoch"),
    ({"    return": "            return"}, "only one sample"),
    ({SAMPLES: "for x, y in pairs:", EPOCHS: f"pairs = zip(X, Y)\n    {EPOCHS}"}, "used up"),
    ({"range(epochs)": "range(1, epochs)"}, "too few"),
    ({"range(epochs)": "range(epochs + 1)"}, "too many"),
    ({f"{EPOCHS}\n        {SAMPLES}": f"{SAMPLES}\n        {EPOCHS}"}, "loops are exchanged"),
    ({f"    {p} = {p}": f"{p} = {p}" for p in ("v", "w", "gamma", "theta")}, "last sample alone"),
    ({"return v, w, gamma, theta": "return w, theta, v, gamma"}, "the right values"),
]
WHOLE_TABLE = """
def my_train(v, w, gamma, theta, X, Y, eta_out, eta_hidden, epochs):
    for _ in range(epochs):
        B = f(X @ v - gamma)
        Y_hat = f(B @ w - theta)
        G = Y_hat * (1 - Y_hat) * (Y - Y_hat) / {}
        E = B * (1 - B) * (G @ w.T)
        v, gamma = v + eta_hidden * X.T @ E, gamma - eta_hidden * E.sum(axis=0)
        w, theta = w + eta_out * B.T @ G, theta - eta_out * G.sum(axis=0)
    return v, w, gamma, theta
"""
SPOILT = [
    (
        "error of a column",
        "sum(0.5 * (Y_hat - y[:, None]) ** 2) / len(y)",
        "mean(0.5 * (Y_hat - y) ** 2)",
        "broadcast against (m, 1)",
    ),
    ("error of a column", "0.5 * ", "", "½"),
    ("error of a column", " / len(y)", "", "a mean"),
    ("accumulated BP", "eta / len(X)", "eta", "by the sum"),
    ("accumulated BP", "(Y - Y_hat)", "(Y_hat - Y)", "uphill"),
    ("accumulated BP", "B * (1 - B) * ", "", "missing f′ in e."),
    ("accumulated BP", "theta - ", "theta + ", "formula 14."),
    ("adaptive rate", " < ", " <= ", "the same"),
    ("adaptive rate", "eta = eta / 2", "p, eta = trial, eta / 2", "fails is kept"),
    ("adaptive rate", "E(p)", "E(first := first if _ else p)", "starting E"),
    ("adaptive rate", "return p, tried", "return p, [*tried[1:], eta]", "after it has changed"),
    ("twin units", "q - twins + 1", "q", "part the twins"),
    ("twin units", " + 1", "", "one unit"),
    ("twin units", "q - twins + 1", "1", "twins only"),
    ("momentum", "mu * s + ", "", "forgotten"),
    ("momentum", "net.with_vector(p)", "net", "starting network"),
    ("momentum", "+ my_change", "+ (1 - mu) * my_change", "1 − μ"),
    ("momentum", "+ my_change", "+ mu * my_change", "Δp as well"),
    ("momentum", "p = p + s", "p, s = p + s, my_change(net.with_vector(p), X, Y, eta)", "last Δp"),
    ("weight decay", "- eta * lam", "+ eta * lam", "towards 0"),
    ("weight decay", "= eta * g_j * b_h -", "= -eta * g_j * b_h +", "both terms"),
    ("weight decay", "eta * lam", "lam", "η multiplies"),
    ("weight decay", "lam", "lam / 2", "cancels"),
    ("weight decay", "= eta", "= w_hj + eta", "only its change"),
]
IN_PLACE_BY_INDEX = """
def my_train(v, w, gamma, theta, X, Y, eta_out, eta_hidden, epochs):
    (d, q), l = v.shape, len(theta)
    for k in list(range(len(X))) * epochs:
        b = [f(sum(v[i, h] * X[k, i] for i in range(d)) - gamma[h]) for h in range(q)]
        out = [f(sum(w[h, j] * b[h] for h in range(q)) - theta[j]) for j in range(l)]
        g = [(out[j] - out[j] ** 2) * (Y[k, j] - out[j]) for j in range(l)]
        for h in range(q):
            e = (b[h] - b[h] ** 2) * np.dot(w[h], g)
            w[h] += eta_out * b[h] * np.array(g)
            v[:, h] += eta_hidden * e * X[k]
            gamma[h] -= eta_hidden * e
        theta -= eta_out * np.array(g)
    return [v.tolist(), w.tolist(), gamma, theta]
"""
MEAN_OF_SINGLE_UPDATES = """
def my_accumulated(v, w, gamma, theta, X, Y, eta):
    from bpnn_lessons.shared.reference import update
    asked = [update(v, w, gamma, theta, x, y, eta) for x, y in zip(X, Y)]
    return [np.mean(part, axis=0) for part in zip(*asked)]
"""
ADAPTIVE_BY_RECURSION = """
def my_adaptive(p, step, E, eta, epochs):
    if not epochs:
        return p, ()
    best = min(p, step(p, eta), key=E)
    p, later = my_adaptive(best, step, E, eta * (0.5 if best is p else 1.1), epochs - 1)
    return p, (eta, *later)
"""
MOMENTUM_FROM_POSITIONS = """
def my_momentum(net, X, Y, eta, mu, epochs):
    path = [net.to_vector()] * 2
    while len(path) < epochs + 2:
        change = my_change(net.with_vector(path[-1]), X, Y, eta)
        path.append((1 + mu) * path[-1] - mu * path[-2] + change)
    return list(path[-1])
"""


def assert_named_briefly(answer, words):
    message = POSED["training loop"].verdict(answer).message
    assert words in message.partition("Likely cause: ")[2].partition("\n")[0], message
    assert len(message.splitlines()) <= 20


@pytest.mark.parametrize(("edits", "words"), SPOILT_LOOPS)
def test_a_slip_in_the_loop_is_named(edits, words):
    answer = POSED["training loop"].solution
    for right, wrong in edits.items():
        assert right in answer
        answer = answer.replace(right, wrong)
    assert_named_briefly(answer, words)


@pytest.mark.parametrize(("divisor", "words"), [("1", "by the sum"), ("len(X)", "by the mean")])
def test_accumulated_bp_is_not_the_loop(divisor, words):
    assert_named_briefly(WHOLE_TABLE.format(divisor), words)


ALSO_RIGHT = [
    ("training loop", IN_PLACE_BY_INDEX),
    ("error of a column", "my_error = lambda Y_hat, y: np.mean((Y_hat[:, 0] - y) ** 2) / 2"),
    ("error of a column", "my_error = lambda A, y: sum((A - y[:, None]) ** 2) / 2 / len(y)"),
    ("twin units", "my_count = lambda q, twins: len({max(h, twins - 1) for h in range(q)})"),
    ("accumulated BP", MEAN_OF_SINGLE_UPDATES),
    ("adaptive rate", ADAPTIVE_BY_RECURSION),
    ("momentum", MOMENTUM_FROM_POSITIONS),
    ("weight decay", "my_answer = eta * (b_h * g_j - w_hj * lam)"),
    ("weight decay", "my_answer = -eta * (-g_j * b_h + sp.diff(lam / 2 * w_hj**2, w_hj))"),
]


@pytest.mark.parametrize(
    ("name", "right", "wrong"),
    [
        ("training loop", "eta_out *", "0.5 *"),
        ("training loop", "outer(x, e)", "outer(abs(x), e)"),
        ("error of a column", "len(y)", "3"),
        ("accumulated BP", "len(X)", "3"),
        ("momentum", "mu * s", "0.9 * s"),
        ("weight decay", "lam * w_hj", "lam * abs(w_hj)"),
    ],
)
def test_an_answer_for_only_some_inputs_fails(name, right, wrong):
    assert POSED[name].verdict(POSED[name].solution.replace(right, wrong)).status == "wrong"
