"""The models that cut a figure into panels."""
