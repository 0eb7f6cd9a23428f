"""Set up whatever is missing, and run svmdemo with the arguments given."""

import sys

import environment

environment.prepare(development=False)
# Without -P, a student's own `random.py` in the current folder would be imported as Python's.
sys.exit(environment.run("-P", "-m", "svmdemo", *sys.argv[1:]))
