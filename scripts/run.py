"""Set up whatever is missing, and run svmdemo with the arguments given."""

import sys

import environment

environment.prepare(development=False)
sys.exit(environment.run("-m", "svmdemo", *sys.argv[1:]))
