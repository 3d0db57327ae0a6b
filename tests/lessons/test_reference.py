import numpy as np
from numpy.testing import assert_allclose

import bpnn_lib as bp
from bpnn_lessons.shared import reference


def test_the_checkers_network_is_the_librarys():
    net, x, y = bp.Network.random(3, 4, 2), np.array([0.1, 0.7, 0.4]), np.array([0.9, 0.2])
    step, after = bp.backprop(net, x, y), bp.train(net, x, y, (0.3, 2), epochs=1).network
    ours = [
        *reference.forward(*net.layers, x),
        *reference.terms(*net.layers, x, y),
        *reference.update(*net.layers, x, y, (0.3, 2)),
    ]
    for one, other in zip(ours, [step.b, step.y_hat, step.g, step.e, *after.layers], strict=True):
        assert_allclose(one, other, rtol=1e-12)
