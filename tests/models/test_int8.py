import torch

from models.int8 import Int8Linear, quantise


def test_the_largest_weights_and_inputs_do_not_overflow():
    layer = Int8Linear(*quantise(torch.ones(64, 64)), None)
    assert torch.allclose(layer(torch.ones(8, 64)), torch.tensor(64.0), atol=0.5)


def test_inputs_keep_all_eight_bits():
    layer = Int8Linear(*quantise(torch.eye(256)), None)
    levels = torch.arange(256.0)[None]
    assert torch.allclose(layer(levels), levels, atol=0.01)
