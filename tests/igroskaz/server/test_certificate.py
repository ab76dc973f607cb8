import ssl

import httpx
import pytest

from igroskaz.refusal import Refusal
from igroskaz.server.certificate import check, local_certificate
from tests.igroskaz.program import deaf_host


def test_a_certificate_is_kept_until_the_laptops_address_changes(tmp_path):
    first = local_certificate(tmp_path, ["127.0.0.1", "localhost"]).read_bytes()
    assert local_certificate(tmp_path, ["localhost"]).read_bytes() == first
    assert local_certificate(tmp_path, ["127.0.0.2"]).read_bytes() != first


@pytest.mark.parametrize("own", [False, True])
def test_pages_are_served_over_https(tmp_path, own):
    certificate = local_certificate(tmp_path, ["127.0.0.1"]) if own else None
    flags = ["--cert", certificate] if own else ["--https"]
    with deaf_host(tmp_path / "data", *flags) as host:
        trust = ssl.create_default_context(cafile=certificate or tmp_path / "data/certificate.pem")
        assert host.url.startswith("https://")
        with httpx.Client(verify=trust, trust_env=False, timeout=60) as http:
            assert http.get(f"{host.url}/health").status_code == 200


def test_a_file_that_is_no_certificate_is_named(tmp_path):
    notes = tmp_path / "notes.txt"
    for cause in ("No such file", "PEM"):
        with pytest.raises(Refusal) as refused:
            check(notes, None)
        assert cause in refused.value.message("en")
        assert "notes.txt" in refused.value.message("en")
        notes.write_text("Buy milk", encoding="utf-8")
