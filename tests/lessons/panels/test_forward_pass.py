import bpnn_lib as bp
from bpnn_lessons.forward_pass import forward_panel
from bpnn_lessons.shared.worked_update import NETWORK

from .catalogue import moved


def test_forward_pass_follows_every_slider():
    readout = moved(forward_panel(), x1=0.25, x2=1, v11=-3, gamma1=2)
    v, w, gamma, theta = (layer.copy() for layer in NETWORK.layers)
    v[0, 0], gamma[0] = -3, 2
    y_hat = bp.Network(v, w, gamma, theta).predict([0.25, 1])[0]
    assert "ỹ = [{:.3f}, {:.3f}]".format(*y_hat) in readout
