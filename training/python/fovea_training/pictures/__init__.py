"""The picture network: panel types, and the signatures of pictures and regions."""
