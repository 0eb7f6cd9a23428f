"""The side views, one to a module or package. They never import each other."""
