"""The PyTorch side of `fovea train`: the pointer detector, the verifier and the region proposer."""
