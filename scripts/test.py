"""Set up whatever is missing, and run the tests. Arguments go to pytest."""

import sys

import environment

environment.prepare(development=True)
sys.exit(environment.run("-m", "pytest", *sys.argv[1:], folder=environment.ROOT))
