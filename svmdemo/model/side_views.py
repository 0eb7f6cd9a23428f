"""The side views by name. Each is the class `View` in the module of that name in `ui/views`."""

from svmdemo.language import N_

# The tab's title, and what the view is for.
SIDE_VIEWS = {
    "points": (N_("Points"), N_("Each point's α and slack; type exact coordinates")),
    "solver": (N_("Solver"), N_("Watch SMO work, step by step")),
    "lift": (N_("3-D"), N_("The points in feature space, with the separating plane")),
    "network": (N_("Network"), N_("The machine as a network, with a node for each support vector")),
    "tune": (N_("Tune"), N_("Cross-validation over C and the kernel's parameter")),
    "compare": (N_("Compare"), N_("The SVM against a perceptron and two kinds of network")),
}
