import pytest
import torch
from torch.nn.functional import gelu, scaled_dot_product_attention

from models.whisper.attention import attend


@pytest.mark.parametrize(("start", "end"), [(0, 30), (1, 30), (12, 50)])
def test_a_part_of_the_window_is_embedded_as_whisper_embeds_the_whole(recogniser, start, end):
    whisper = recogniser._network.encoder
    spectrogram = torch.randn(1, 80, 100, generator=torch.Generator().manual_seed(0))
    whole = gelu(whisper.conv2(gelu(whisper.conv1(spectrogram)))).mT
    expected = (whole + whisper.positional_embedding[:50])[:, start:end]
    assert torch.allclose(recogniser._encoder._embed(spectrogram, start, end), expected, atol=1e-3)


@pytest.mark.parametrize("count", [1, 8, 13, 205])
def test_attention_by_plain_products_is_attention(count):
    queries, keys, values = torch.randn(
        3, 1, 2, 205, 64, generator=torch.Generator().manual_seed(0)
    )
    expected = scaled_dot_product_attention(queries[:, :, :count], keys, values)
    assert torch.allclose(attend(queries[:, :, :count], keys, values), expected, atol=1e-4)
