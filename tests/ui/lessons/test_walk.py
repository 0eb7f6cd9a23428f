"""Every step of every lesson: its task done with real events, and its claims checked.

Expected numbers are the lecture's reference values, or are derived here.
"""

import numpy as np
from pytest import approx

from svmdemo.model.frame import pinned_machine
from svmdemo.model.lessons.catalogue import LESSON_NAMES
from svmdemo.model.presets import preset
from tests.ui.driver import RIGHT

SEVEN = [2, 3, 4, 5, 6, 11, 12]


def test_every_lesson_has_its_walk():
    assert [
        name for name in LESSON_NAMES if f"test_{name.replace('-', '_')}" not in globals()
    ] == []


def yf(s):
    return s.document.y * s.outcome.f


def has_island(s):
    """Whether a closed piece of the boundary lies round point 12 and no other."""
    s.settle()
    for line in s.store.frame.field.lines[0]:
        around = ((line.min(axis=0) < s.document.x) & (s.document.x < line.max(axis=0))).all(axis=1)
        if np.allclose(line[0], line[-1]) and around[11]:
            return s.outcome.f[11] < 0
    return False


def rivals(s):
    s.settle()
    return np.vstack([line for curves in s.store.exhibit.curves for line in curves.lines])


def restart_rivals(s):
    theirs, ours = rivals(s), s.outcome.f
    s.press_button("New random starts")
    assert not np.array_equal(rivals(s), theirs)
    assert np.array_equal(s.outcome.f, ours)


def test_demo(student):
    s = student.begin("demo")
    presets = ["separable"] * 3 + ["outlier", "island", "narrow", "wide"]
    for step, name in zip(s.player.lesson.steps, presets, strict=True):
        assert step.stage.document.same_problem(preset(name).document)
    with s.task("Two classes"):
        assert s.store.frame.visible is None
        s.press_button("Reveal it")
        s.says("width, 0.8,", "points, 5, 6, 11,")
        assert list(np.flatnonzero(np.isclose(yf(s), 1)) + 1) == [5, 6, 11]
    with s.task("Only a few points matter"):
        s.drag_point(3, (3, 3))
        assert (s.outcome.b, s.is_done) == (approx(19), False)
        s.drag_point(5, (3, 4))
        # The hulls are now nearest between x₁ + x₂ = 9 and point 11, at 2/√2.
        s.says("margin of 1.414")
        assert 5 not in s.support
    with s.task("An outlier"):
        s.click((4, 4), RIGHT)
        s.says("91.67%")
        assert s.wrong == [12]
    with s.task("No line will do"):
        s.says("Misclassified: 12.", "right side: 5, 11.")
        # Point 12 is a mixture of the squares 2, 3 and 5, so no line parts it from them.
        corners = np.vstack((s.document.x[[1, 2, 4]].T, np.ones(3)))
        assert np.all(np.linalg.solve(corners, (4, 4, 1)) > 0)
        s.choose("rbf")
    with s.task("An island"):
        assert (s.support, s.wrong, has_island(s)) == (SEVEN, [], True)
        s.set("width", 1)
        s.says("12 of the 12")
    with s.task("Narrow, then wide"):
        assert s.wrong == []
        s.set("width", 36)
        s.says("Misclassified: 5, 12.")
        assert not has_island(s)
    assert [pinned_machine(pin).b for pin in s.document.pins] == approx([-0.156209, 0.099217], 1e-5)
    assert s.outcome.b == approx(0.068612, abs=1e-6)


def test_why(student):
    s = student.begin("why")
    with s.task("Any line that separates"):
        for handle, to in zip(s.document.own_line, ((1, 9), (9, 2.1)), strict=True):
            s.drag(handle, to)
    with s.task("Room for error"):
        for handle, to in zip(s.document.own_line, ((2, 8.5), (9, 1.5)), strict=True):
            s.drag(handle, to)
        s.says("the SVM's is ?")
        s.press_button("Reveal it")
        s.says("the SVM's is 0.8")
        assert np.min(yf(s)) / np.hypot(*s.outcome.w) == approx(0.8 / 2)
    with s.task("Where a perceptron stops"):
        restart_rivals(s)
        s.says("margin, 0.8,")


def test_margin(student):
    s = student.begin("margin")
    with s.task("A line is a function"):
        s.says("−2x₁ − 1.5x₂ + 19")
        s.pick(1)
        assert not s.is_done
        s.pick(np.argmax(s.document.x @ (-2, -1.5)) + 1)
        s.says("point 3, at (2, 2), has f = 12.")
    with s.task("The constraints"):
        assert np.min(yf(s)) == approx(1)
        for wrong in (5, 7):
            s.pick(wrong)
            assert not s.is_done
        s.pick(6)
        s.says("Point 6 has y = −1 and f = −1, so yf = 1:")
    with s.task("The margin"):
        s.says("= 0.7071 and the margin is 2.828")
        s.drag_point(3, (2.5, 2.5))
        assert s.outcome.solution.margin == approx(np.hypot(*(s.place(1) - s.place(3))))
        assert np.hypot(*s.outcome.w) > 2
    with s.task("The problem to solve"):
        s.drag_point(11, (4, 4))
        assert s.outcome is None


def test_dual(student):
    s = student.begin("dual")
    with s.task("One multiplier for each point"):
        s.pick(11)
        assert not s.is_done
        s.pick(5)
        s.says("= 3.125.", "0.375 and 2.75")
    with s.task("w is a sum of support vectors"):
        s.says("3.125(6, 4) − 0.375(4, 8) − 2.75(7, 4) = (−2, −1.5)")
        s.drag_point(6, (6, 8))
        # The band now runs along points 4 and 5, with 11 on its far edge.
        s.says("= (−2, −1.333)")
        assert 6 not in s.support
    with s.task("The dual problem"):
        s.says("now 3.125.")
        s.drag_point(5, (6.6, 4))
        assert s.outcome.solution.objective == approx(s.outcome.w @ s.outcome.w / 2)
    with s.task("Solve one by hand"):
        assert np.sum((s.place(1) - s.place(3)) ** 2) / 2 == 4
        s.press_button("Reveal it")
        s.says("= 0.25, where W = 0.25", "0.25(3, 3) − 0.25(1, 1) = (0.5, 0.5)", "yf = 1.5")


def test_kkt(student):
    s = student.begin("kkt")
    with s.task("One or the other is zero"):
        s.says("= 0 and yf = 6.5.")
        s.drag_point(10, (5, 6))
        s.says("Exactly 1,")
        assert s.outcome.alpha * (yf(s) - 1) == approx(0, abs=1e-6)
    with s.task("Throw the rest away"):
        s.says("11 points, 3 are")
        s.press_button("Keep only the support vectors")
        s.says("still −2x₁ − 1.5x₂ + 19")
    with s.task("Where b comes from"):
        s.press_button("Reveal it")
        s.says("= 19.")
        assert s.outcome.w == approx((-2, -1.5))
        assert (s.document.y - s.document.x @ (-2, -1.5))[[4, 5, 10]] == approx(19)


def test_soft_margin(student):
    s = student.begin("soft-margin")
    with s.task("Slack"):
        assert (s.wrong, s.outcome.slack[11] > 1) == ([12], True)
        s.drag_point(12, (5, 5.5))
        assert 0 < yf(s)[11] < 1
    with s.task("Does a larger C mean more support vectors?"):
        s.says("71 of the 100")
        margin = s.outcome.solution.margin
        s.set("C", 10)
        assert len(s.support) < 71
        assert s.outcome.solution.margin < margin
    with s.task("Does C always matter?"):
        s.set("C", 1000)
        s.says("still 0.8.", "is 3.125,")
        assert (*s.outcome.w, s.outcome.b) == approx((-2, -1.5, 19))
    with s.task("Does α = C mean misclassified?"):
        s.set("C", 1)
        # The line is now the outlier's, f = 7 − ⅔(x₁ + x₂).
        s.says("C: 5, 11. Misclassified: none.", "yf = 0.3333")
        assert s.outcome.alpha[[4, 10]] == approx(1)
    with s.task("Are all support vectors on the margin?"):
        for wrong in (6, 8):
            s.pick(wrong)
            assert not s.is_done
        s.pick(12)
        s.says("= 10 and yf = −1.667")
        alpha = s.outcome.alpha
        assert np.all(yf(s)[alpha < 10] > 1 - 1e-6)
        assert np.all(yf(s)[alpha > 0] < 1 + 1e-6)
    with s.task("A C for each class"):
        s.says("costs 50 for a square and 100 for a cross", "Misclassified: 2, 4, 5.")
        area = np.mean(s.outcome.machine.f(grid := np.indices((11, 11)).reshape(2, -1).T * 1.0) > 0)
        s.set("C", 100)
        s.says("Misclassified: 5.")
        assert np.mean(s.outcome.machine.f(grid) > 0) > area


def test_feature_space(student):
    s = student.begin("feature-space")
    with s.task("A problem with no line"):
        assert s.wrong
        s.choose("poly")
        assert s.outcome.f_at((0.7, 2.0)) == approx(-0.7 * 2.0)
        assert list(s.document.x.prod(axis=1)) == list(-s.document.y)
    with s.task("An ellipse becomes a plane"):
        x1, x2 = s.document.x.T
        lifted = np.column_stack((x1**2, 2**0.5 * x1 * x2, x2**2))
        w = s.outcome.coef @ lifted
        assert s.outcome.f == approx(lifted @ w + s.outcome.b)
        assert w[0] * w[2] > w[1] ** 2 / 2, "an ellipse"
        assert yf(s)[s.outcome.support] == approx(1)
        s.pick(s.support[0])
    with s.task("The kernel trick"):
        assert s.document.x[:2].tolist() == [[1, 2], [3, 1]]
        s.pick(1, 2)
        s.says("9+12+4 = 25.", "z = 5,")
    with s.task("Is the kernel the map?"):
        assert [list(np.outer(x, x).flat) for x in s.document.x[:2]] == [[1, 2, 2, 4], [9, 3, 3, 1]]
        s.pick(1, 2)
        s.says("9+6+6+4 = 25,")
    with s.task("Six dimensions, and more"):
        assert s.wrong
        assert s.outcome.f_at((3.0, 4.0)) == approx(s.outcome.f_at((-3.0, -4.0)))
        s.set("offset", 1)
        s.says("Now it is 100%")


def test_kernels(student):
    s = student.begin("kernels")
    with s.task("Linear and polynomial"):
        s.set("degree", 2)
        assert not s.is_done
        s.set("degree", 3)
    with s.task("The Gaussian"):
        s.says(f"it is {np.exp(-4 / 16):.4f}")
        s.set("width", 0.8)
        s.says(f"K = {np.exp(-4 / 1.6):.5f}")
    with s.task("Is a larger γ smoother?"):
        s.says("= 0.0625")
        pieces, count = len(s.store.frame.field.lines[0]), len(s.support)
        s.set("width", 0.1)
        assert len(s.support) > 3 * count
        assert len(s.store.frame.field.lines[0]) > pieces + 2
    with s.task("The sigmoid"):
        s.choose("sigmoid")
        assert (s.wrong, s.outcome.solution.margin) == ([], None)
        assert "undefined" in s.workspace.column.result.text
        assert np.linalg.eigvalsh(s.document.settings.kernel(s.document.x, s.document.x))[0] < 0
    with s.task("Does scale matter?"):
        assert s.document.x == approx(preset("moons").document.x * (1, 100))
        assert s.outcome.score < 0.9
        assert s.outcome.f_at((1.0, 500.0)) == approx(s.outcome.f_at((9.0, 500.0)), abs=0.3)
        s.click(s.workspace.column.more.toggle)
        s.press_button("Standardise the features")
        assert s.outcome.score > 0.98


def test_algorithm(student):
    s = student.begin("algorithm")
    with s.task("Take the samples"):
        assert (list(s.document.x.flat), list(s.document.y)) == ([1, 2, 4, 5], [1, 1, -1, -1])
        s.click((6, 0))
        assert s.wrong
    with s.task("Choose a kernel"):
        s.choose("poly")
        s.says("Misclassified: none")
        assert s.document.settings.kernel(np.array([[2.0]]), np.array([[3.0]])) == (2 * 3 + 1) ** 2
    with s.task("Maximise W(α)"):
        s.click(s.view.buttons["to-end"])
        assert not s.is_done
        s.click(s.view.buttons["to-start"])
        for _step in range(s.view.player.replay.run.last.step):
            assert not s.is_done
            s.click(s.view.buttons["step-forward"])
        s.says("climbs to 7.333", "0, 2.5, 0, 7.333, 4.833")
    with s.task("Form w and b"):
        s.press_button("Reveal it")
        s.says("b = 9.", "1, −1 and 1:")
        for x in (0.0, 2.5, 7.0):
            terms = 5 / 2 * (2 * x + 1) ** 2 - 22 / 3 * (5 * x + 1) ** 2 + 29 / 6 * (6 * x + 1) ** 2
            assert (terms + 9, 2 / 3 * x**2 - 16 / 3 * x + 9) == approx([s.outcome.f_at((x,))] * 2)
    with s.task("Classify a new x"):
        s.type_into(s.view.probe.boxes[0], "3")
        s.says("At x = 3, f = −1, so the class is −1.")


def test_network(student):
    s = student.begin("network")
    with s.task("A node for each support vector"):
        for wrong in (5, 8):
            s.pick(wrong)
            assert not s.is_done
        s.pick(12)
        s.says("weight −67.33", "the 7 support vectors")
    with s.task("An RBF network"):
        s.says("has 7.")
        s.set("width", 1)
        s.says("12 nodes")
    with s.task("A multilayer perceptron"):
        s.choose("sigmoid")
        kernel, outcome = s.document.settings.kernel, s.outcome
        hidden = np.tanh(kernel.slope * s.document.x @ (3, 5) + kernel.offset)
        assert outcome.f_at((3.0, 5.0)) == approx(outcome.coef @ hidden + outcome.b)


def test_generalisation(student):
    s = student.begin("generalisation")
    with s.task("A global optimum"):
        restart_rivals(s)
    with s.task("No structure to guess"):
        s.says("now 14.")
        for place in ((6, 2), (8.2, 3.2), (5, 3.8)):
            s.click(place)
        assert len(s.support) > 14
    with s.task("Learning from few samples"):
        s.says("from 30 points", "the 300 hollow", "gets 100% of its own")
        assert s.outcome.test_score < 0.7
        s.set("width", 2)
    with s.task("Choosing without peeking"):
        s.press_button("Use the best")
        assert s.outcome.test_score > 0.88


def test_fitting(student):
    s = student.begin("fitting")
    with s.task("The ε-tube"):
        s.drag_point(5, (5, 5.2))
        assert (s.outcome.b, s.is_done) == (approx(4.481185, abs=1e-6), False)
        s.drag_point(5, (5, 6.5))
        assert np.all(np.abs(s.document.y - s.outcome.f)[s.outcome.support] > 0.5 - 1e-6)
    with s.task("Two kinds of slack"):
        s.says("Outside the tube: none")
        swing = np.ptp(s.outcome.f)
        s.set("C", 1)
        outside = np.flatnonzero(np.abs(s.document.y - s.outcome.f) > 0.5 + 1e-6) + 1
        s.says(f"points {', '.join(map(str, outside))} outside")
        assert np.ptp(s.outcome.f) < swing
    with s.task("Two multipliers for each point"):
        s.pick(4)
        assert not s.is_done
        s.pick(7)
        s.says("= −1.993")
        pulls = np.sign(s.outcome.coef)
        assert (s.document.y - s.outcome.f)[pulls != 0] == approx(0.5 * pulls[pulls != 0])
    with s.task("How wide a tube?"):
        before = s.outcome.f
        s.set("epsilon", 0.5)
        assert np.std(s.outcome.f - before) < 0.15 * np.std(before)
    with s.task("Too wide"):
        s.set("epsilon", 2.49)
        assert not s.is_done
        s.set("epsilon", 2.5)
        s.says("= 4.5.")
    assert s.player.lesson is None
