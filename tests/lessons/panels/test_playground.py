import re

import numpy as np
import pytest

import bpnn_lib as bp
from bpnn_lessons.playground.live_run import START_NAMES, LiveRun, first_network
from bpnn_lessons.playground.panel import METHODS, playground_panel
from bpnn_lessons.shared.datasets import toy_data

each_method = pytest.mark.parametrize("method", METHODS.values())


@pytest.fixture
def panel():
    panel = playground_panel()
    yield panel
    assert panel.failure is None
    panel.close()


def new_run(name="circles"):
    data = toy_data(name)
    return LiveRun(data, first_network(data, 4))


def same(a, b):
    return np.array_equal(a.to_vector(), b.to_vector())


def tick(panel, frames):
    for _ in range(frames):
        panel.clock.value += 1


def written_result(panel, formula):
    pattern = rf"\({formula}\) \$[^$]* = (-?[\d.]+)(?:{{\\times}}10\^{{(-?\d+)}})?\$"
    digits, power = re.search(pattern, panel.readout.value).groups()
    return float(f"{digits}e{power or 0}")


@each_method
def test_one_sample_at_a_time_equals_one_epoch(method):
    stepped, finished, whole = new_run(), new_run(), new_run()
    for _ in range(stepped.m):
        stepped.one_sample(method, 0.3)
    for _ in range(5):
        finished.one_sample(method, 0.3)
    finished.epochs(1, method, 0.3)
    whole.epochs(1, method, 0.3)
    assert not same(whole.network, new_run().network)
    assert same(stepped.network, whole.network)
    assert same(finished.network, whole.network)
    assert stepped.history == finished.history == whole.history


@each_method
def test_training_in_pieces_gives_the_network_of_train(method):
    run = new_run("curve")
    expected = bp.train(run.network, *run.data.training, 0.3, 150, method=method)
    for count in (1, 9, 40, 100):
        run.epochs(count, method, 0.3)
    assert run.epoch == 150
    assert same(run.network, expected.network)


def test_a_long_run_keeps_a_short_history():
    run = new_run("curve")
    run.epochs(100_000, "standard", 0.3)
    assert len(run.history) < 350
    assert run.history[-1][0] > 97_000


def test_the_defaults_learn_within_four_seconds_of_play(panel):
    assert panel.network.error(*panel.data.held_out) > 0.1
    panel.buttons["Play"].click()
    tick(panel, 4000 // panel.clock.interval)
    assert panel.network.error(*panel.data.held_out) < 0.01


def test_the_spiral_can_be_learnt(panel):
    panel.set(data="spiral", q=12)
    panel.train(5000)
    X, Y = panel.data.held_out
    right = np.sum((panel.network.predict(X) > 0.5) == Y)
    assert right > 0.95 * len(Y)
    assert f"<b>{panel.network.error(X, Y):.3g}</b>, {right} of {len(Y)}" in panel.readout.value


def test_formulas_wait_for_a_pause_which_stops_the_training(panel):
    panel.buttons["Play"].click()
    tick(panel, 3)
    assert "$" not in panel.readout.value
    panel.buttons["Play"].click()
    tick(panel, 3)
    assert panel.run.epoch == 3
    assert "(12) $" in panel.readout.value


@pytest.mark.parametrize("data", ["circles", "curve"])
@pytest.mark.parametrize("button", ["One sample", "One epoch"])
def test_the_written_update_is_the_one_that_happened(panel, data, button):
    panel.set(data=data, q=12)
    panel.train(3)
    before, (X, Y) = panel.network, panel.data.training
    if button == "One epoch":
        before = bp.train(before, X[:-1], Y[:-1], 0.3, 1).network
    panel.buttons[button].click()
    panel.set(eta=10)  # too late to count
    h = int(re.search(r"hidden unit (\d+)", panel.readout.value)[1]) - 1
    dv, dw, dgamma, dtheta = map(np.subtract, panel.network.layers, before.layers)
    written = [written_result(panel, formula) for formula in (13, 14, 15, 16)]
    assert written == pytest.approx([dw[h, 0], dtheta[0], dv[0, h], dgamma[h]], rel=1e-3)


@pytest.mark.parametrize("method", ["accumulated", "Levenberg–Marquardt"])
def test_an_update_from_all_samples_is_written_as_one(panel, method):
    panel.set(method=method)
    before = panel.network.theta[0]
    panel.buttons["One epoch"].click()
    after, text = panel.network.theta[0], panel.readout.value.replace("−", "-")
    assert "all 168 samples" in text
    assert f"{before:.5g} + ({after - before:.4g}) = {after:.5g}" in text


def test_eta_and_method_carry_on_and_the_rest_begin_again(panel):
    panel.train(5)
    expected = bp.train(panel.network, *panel.data.training, 3, 2, method="accumulated")
    panel.set(eta=3, method="accumulated")
    panel.train(2)
    assert same(panel.network, expected.network)
    changes = {"data": "XOR", "noise": 0.3, "held_out": 0.5, "q": 3, "start": "PSO", "seed": 4}
    for name, value in changes.items():
        panel.train(1)
        panel.controls[name].value = value
        assert panel.run.epoch == 0
    assert same(panel.network, first_network(toy_data("XOR", 0.3, 0.5), 3, "PSO", 4))


def test_play_ends_when_no_step_lowers_the_error(panel):
    panel.set(data="curve", q=1, method="Levenberg–Marquardt")
    panel.train(10_000)
    panel.buttons["Play"].click()
    tick(panel, 1)
    assert not panel.clock.playing
    assert "No step lowers E" in panel.readout.value


def test_a_pin_outlasts_a_reset(panel):
    start = panel.network
    panel.train(20)
    error = panel.network.error(*panel.data.training)
    panel.set(eta=3)
    panel.buttons["Pin"].click()
    panel.buttons["Reset"].click()
    assert same(panel.network, start)
    records, label = panel.pinned
    assert records[-1, :2].tolist() == [20, error]
    assert "η = 0.3" in label


def test_a_pin_can_be_removed(panel):
    panel.train(20)
    unpinned, button = bytes(panel.image.value), panel.buttons["Pin"]
    button.click()
    assert button.description == "Unpin"
    button.click()
    assert (button.description, panel.pinned) == ("Pin", None)
    assert bytes(panel.image.value) == unpinned
    panel.pin()
    panel.unpin()
    assert bytes(panel.image.value) == unpinned


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ([], "untrained"),
        ([{"method": "Levenberg–Marquardt"}, {"eta": 3}], "Levenberg–Marquardt"),
        ([{"eta": 3}, {"eta": 0.1}, {"eta": 1}], "standard, η in 0.1–3"),
        ([{"method": "accumulated"}, {"method": "standard"}], "accumulated + standard, η = 0.3"),
        ([{}, {"method": "Levenberg–Marquardt", "eta": 10}], "standard + LM, η = 0.3"),
        ([{"eta": 3}, {"eta": 1, "seed": 2}], "standard, η = 1"),
    ],
)
def test_a_pin_names_all_that_trained_it(panel, changes, words):
    for change in changes:
        panel.set(**change)
        panel.train(2)
    panel.set(method="accumulated", eta=100)
    panel.pin()
    assert panel.pinned[1].splitlines()[-1] == words
    box = panel.scene.stage.page.xaxis.label.get_window_extent()
    assert 500 < box.x0 < box.x1 < 820  # under the errors, and clear of the legends


@pytest.mark.parametrize("other", ["accumulated", "lm"])
@pytest.mark.parametrize("singly", [0, 4])
def test_standard_bp_goes_back_for_waiting_samples(other, singly):
    mixed, plain = new_run(), new_run()
    for method in ["standard"] * 3 + [other] * 5 + ["standard"] * singly:
        mixed.one_sample(method, 0.3)
    for run in (mixed, plain):
        run.epochs(1, "standard", 0.3)
    assert same(mixed.network, plain.network)


def test_waiting_samples_are_not_counted_as_learnt(panel):
    for method in ("standard", "accumulated", "accumulated"):
        panel.set(method=method)
        panel.buttons["One sample"].click()
    assert "3 of 168 samples" in panel.readout.value
    panel.set(method="standard")
    assert "1 of 168 samples" in panel.readout.value


def test_the_error_axis_grows_to_hold_the_run_and_the_pin(panel):
    ax = panel.scene.stage.errors
    panel.set(method="Levenberg–Marquardt")
    panel.train(25)
    lowest = np.array([*panel.run.history, panel.run.now()])[:, 1:].min()
    assert lowest / 10 < ax.get_ylim()[0] <= lowest < 1e-6
    panel.pin()
    panel.buttons["Reset"].click()
    assert ax.get_ylim()[0] <= lowest
    panel.unpin()
    assert ax.get_ylim()[0] == pytest.approx(1e-5)


def test_the_picture_does_not_depend_on_what_was_shown_before(panel):
    panel.set(data="curve", q=3)
    panel.set(data="moons", q=16)
    other = playground_panel()
    other.set(q=16)
    other.set(data="moons")
    assert bytes(panel.image.value) == bytes(other.image.value)


def test_the_starts_differ_and_never_see_held_out_samples():
    data = toy_data("moons")
    nets = [first_network(data._replace(held_out=None), 3, start) for start in START_NAMES]
    assert len({net.to_vector().tobytes() for net in nets}) == 4
    assert 0 < nets[1].to_vector().min() < nets[1].to_vector().max() < 1
    assert nets[2].error(*data.training) < nets[0].error(*data.training)


def test_saving_never_overwrites(panel, tmp_path):
    (tmp_path / "net.txt").write_text("mine")
    paths = [panel.save(tmp_path / "net.txt") for _ in range(2)]
    assert [path.name for path in paths] == ["net-2.txt", "net-3.txt"]
    assert (tmp_path / "net.txt").read_text() == "mine"
    assert same(bp.Network.load(paths[1]), panel.network)


def test_a_misspelt_setting_is_named(panel):
    with pytest.raises(ValueError, match="hidden"):
        panel.set(hidden=3)
    with pytest.raises(ValueError, match="start"):
        first_network(panel.data, 3, "random")
