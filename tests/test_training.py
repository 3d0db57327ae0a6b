import numpy as np
import pytest
from hypothesis import given
from numpy.testing import assert_allclose, assert_array_equal

import bpnn_lib as bp
from bpnn_lessons.shared import datasets
from bpnn_lib.engine import training_set

from . import oracle

each_method = pytest.mark.parametrize("method", ["standard", "accumulated", "lm"])
XOR = (bp.Network.random(2, 4, 1), *datasets.truth_table("XOR"))


def assert_same(net, layers):
    for ours, theirs in zip(net.layers, layers, strict=True):
        assert_allclose(ours, theirs, atol=1e-11)


@pytest.mark.parametrize("decay", [False, True])
@given(oracle.problems(m=20))
def test_standard_bp_is_the_articles_loop(decay, problem):
    net, X, Y = problem
    layers, met = net.layers, np.zeros(3)
    for t in range(3):
        share = 1 - t / 3 if decay else 1
        for x, y in zip(X[:, None], Y[:, None], strict=True):
            met[t] += oracle.error(layers, x, y) / len(X)
            layers = oracle.updated(layers, x, y, 0.3 * share, 0.7 * share)
    run = bp.train(net, X, Y, eta=(0.3, 0.7), epochs=3, decay=decay)
    assert_same(run.network, layers)
    assert_allclose(run.errors, met)
    assert run.error == pytest.approx(oracle.error(layers, X, Y))
    assert (run.stopped, run.epochs) == ("epochs", 3)


@given(oracle.problems())
def test_accumulated_bp_steps_once_an_epoch(problem):
    net, X, Y = problem
    once = oracle.updated(net.layers, X, Y, 0.3, 0.7)
    run = bp.train(net, X, Y, eta=(0.3, 0.7), epochs=2, method="accumulated")
    assert_same(run.network, oracle.updated(once, X, Y, 0.3, 0.7))
    assert_allclose(run.errors, [oracle.error(net.layers, X, Y), oracle.error(once, X, Y)])


def test_shuffling_draws_a_new_order_each_epoch():
    net, X, Y = oracle.problem()
    rng = np.random.default_rng(7)
    order = np.concatenate([rng.permutation(len(X)) for _ in range(2)])
    run = bp.train(net, X, Y, epochs=2, shuffle=True, seed=7)
    assert_same(run.network, bp.train(net, X[order], Y[order], epochs=1).network.layers)


@each_method
def test_stops_at_the_first_epoch_that_meets_the_target(method):
    run = bp.train(*XOR, eta=3, epochs=20_000, target_error=1e-3, method=method)
    assert run.stopped == "target"
    assert run.error == run.network.error(*XOR[1:]) < 1e-3
    short = bp.train(*XOR, eta=3, epochs=run.epochs - 1, target_error=1e-3, method=method)
    assert short.stopped == "epochs"
    assert short.error >= 1e-3
    exact = bp.train(*XOR, eta=3, epochs=run.epochs, target_error=1e-3, method=method)
    assert exact.stopped == "target"
    assert bp.train(run.network, *XOR[1:], target_error=1e-3, method=method).epochs == 0


def test_a_low_running_error_does_not_count_as_the_target():
    # Sorted targets let each update prepare for the next sample, and forget the earlier ones.
    X, Y = np.zeros(400), np.repeat([0.2, 0.8], 200)
    run = bp.train(bp.Network.random(1, 2, 1), X, Y, eta=2, epochs=5, target_error=0.02)
    assert run.errors.max() < 0.02 < run.error
    assert run.stopped == "epochs"


@each_method
def test_validation_keeps_the_best_epoch(method):
    net, X, Y = oracle.problem(m=40)
    learn, held = (X[:10], Y[:10]), (X[10:], Y[10:])
    run = bp.train(net, *learn, validation=held, patience=5, method=method)
    assert (run.stopped, run.epochs) == ("validation", run.best_epoch + 5)
    assert run.network.error(*held) == run.validation_errors.min()
    assert run.error == run.network.error(*learn)
    assert_same(
        run.network, bp.train(net, *learn, 0.5, run.best_epoch, None, method).network.layers
    )


@each_method
@pytest.mark.parametrize("fixed", [[0, 17, 26, -1], np.arange(32) % 3 == 0])
def test_fixed_parameters_stay_fixed(method, fixed):
    net, X, Y = oracle.problem()
    run = bp.train(net, X, Y, epochs=5, method=method, fixed=fixed)
    unchanged = np.flatnonzero(run.network.to_vector() == net.to_vector())
    assert_array_equal(unchanged, np.arange(32)[fixed])
    assert run.error < net.error(X, Y)


@each_method
def test_chunks_equal_memory(method, monkeypatch):
    net, X, Y = oracle.problem(m=700)
    whole = bp.train(net, X, Y, epochs=4, method=method, decay=True)
    chunks = list(zip(np.array_split(X, 9), np.array_split(Y, 9), strict=True))
    streamed = bp.train(net, lambda: chunks, epochs=4, method=method, decay=True)
    monkeypatch.setattr(training_set, "rows_per_call", lambda shape: 99)
    for run in (streamed, bp.train(net, X, Y, epochs=4, method=method, decay=True)):
        assert_allclose(run.network.to_vector(), whole.network.to_vector(), atol=1e-9)
        assert_allclose([*run.errors, run.error], [*whole.errors, whole.error])


def test_a_stream_that_cannot_start_again_is_refused():
    net, X, Y = oracle.problem()
    once = iter([(X, Y)])
    with pytest.raises(ValueError, match="0 samples, after 20"):
        bp.train(net, lambda: once, epochs=2)


@each_method
def test_arguments_are_left_alone(method):
    net, X, Y = oracle.problem()
    bp.train(net, X, Y, epochs=3, method=method, shuffle=True)
    same_net, same_X, same_Y = oracle.problem()
    assert_array_equal(net.to_vector(), same_net.to_vector())
    assert_array_equal(np.c_[X, Y], np.c_[same_X, same_Y])


def test_default_start_learns_the_mean_of_three_from_every_seed():
    X, Y = datasets.mean_of_three()
    for seed in range(20):
        run = bp.train(bp.Network.random(3, 71, 1, seed), X, Y, (0.3, 0.4), 100, 1e-5)
        assert run.stopped == "target", seed


def test_lm_never_raises_the_error_and_says_when_it_can_do_no_more():
    net, X, Y = oracle.problem(d=1, q=1, l=1)
    run = bp.train(net, X, Y, method="lm", epochs=100_000)
    assert run.stopped == "converged"
    assert (np.diff([*run.errors, run.error]) < 0).all()
    assert run.evaluations > 2 * run.epochs


def test_lm_recovers_a_network_with_several_outputs():
    teacher, X, _ = oracle.problem(m=200)
    start = teacher.with_vector(1.1 * teacher.to_vector())
    assert (
        bp.train(start, X, teacher.predict(X), method="lm", target_error=1e-20).stopped == "target"
    )


def test_lm_refuses_a_large_network():
    with pytest.raises(ValueError, match='use method="standard"'):
        bp.train(*oracle.problem(d=64, q=128, l=10), method="lm")


def test_a_run_that_saturates_says_that_it_diverged():
    run = bp.train(bp.Network.random(3, 8, 1), *datasets.mean_of_three(200), eta=1e4, epochs=20)
    assert run.stopped == "diverged"
    assert "DIVERGED" in repr(run)
    assert np.isfinite(run.network.to_vector()).all()


@pytest.mark.parametrize("method", ["standard", "accumulated"])
def test_overflow_is_an_error(method):
    net = bp.Network([[0.0]], [[1]], [0], [0])
    with pytest.raises(ValueError, match="diverged"):
        bp.train(net, [1e300], [0.1], eta=1e300, epochs=1, method=method)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"X": [[0, 0]] * 3}, "X has 3 rows and Y has 4"),
        ({"X": [[0, 0, 0]] * 4}, "2 input"),
        ({"X": [], "Y": []}, "empty"),
        ({"X": [[0, 0], [0], [0, 0], [0, 0]]}, "equal length"),
        ({"X": [["a", 0]] * 4}, "turn text into numbers"),
        ({"X": np.ones((4, 2)) * 1j}, "real numbers"),
        ({"X": [[0, 0], [0, 0], [0, np.nan], [0, 0]]}, "NaN in row 2, column 1"),
        ({"Y": [0, np.inf, 0, 0]}, "inf in row 1"),
        ({"Y": [0, 0, 0, 1.5]}, r"1.5 in row 3.*Scale the targets"),
        ({"Y": [-1, 0, 0, 1]}, r"-1.0 in row 0.*Scale the targets"),
        ({"Y": None}, "X and Y"),
        ({"eta": 0}, "eta must be a finite number above 0"),
        ({"eta": (0.5, -1)}, "above 0"),
        ({"eta": np.nan}, "above 0"),
        ({"eta": (1, 2, 3)}, "a pair"),
        ({"epochs": -1}, "whole number"),
        ({"epochs": 2.5}, "whole number"),
        ({"target_error": -1}, "target_error"),
        ({"method": "adam"}, "method must be"),
        ({"decay": 10}, "True or False"),
        ({"fixed": [0, 1] * 8 + [0]}, "different indices"),
        ({"fixed": [99]}, "indices below 17"),
        ({"validation": ([[0, 0]], [2])}, "In the validation set, Y has 2"),
        ({"validation": 0.2}, "a pair"),
        ({"X": lambda: [XOR[1:]], "Y": None, "shuffle": True}, "Shuffle the file"),
        ({"X": lambda: [XOR[1:], ([[0, 0]], [np.nan])], "Y": None}, "NaN in row 4"),
    ],
)
def test_bad_input_names_its_cause(changes, words):
    with pytest.raises(ValueError, match=words):
        bp.train(XOR[0], **{"X": XOR[1], "Y": XOR[2]} | changes)


def test_a_run_in_place_of_its_network_is_named():
    with pytest.raises(ValueError, match=r"run\.network"):
        bp.train(bp.train(*XOR), *XOR[1:])
