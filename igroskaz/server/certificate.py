"""Certificates for HTTPS, without which a browser lends no microphone to a page on the network."""

import ipaddress
import ssl
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.x509.oid import ExtendedKeyUsageOID, NameOID

from igroskaz.refusal import Refusal

LIFETIME = timedelta(days=365)  # Apple's devices refuse much longer ones.
MARGIN = timedelta(days=2)  # For wrong clocks, and for an evening that runs late.


def local_certificate(folder: Path, hosts: Iterable[str]) -> Path:
    """A file with a key and its certificate. It is kept while it fits, so that phones warn once."""
    path, names = folder / "certificate.pem", [_name(host) for host in dict.fromkeys(hosts)]
    with suppress(OSError, ValueError, x509.ExtensionNotFound):
        kept = x509.load_pem_x509_certificate(path.read_bytes())
        known = kept.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
        if set(names) <= set(known) and kept.not_valid_after_utc > datetime.now(UTC) + MARGIN:
            return path
    try:
        path.touch(mode=0o600)
        path.write_bytes(_self_signed(names))
    except OSError as error:
        raise Refusal("folder_unusable", folder=folder, reason=error.strerror) from None
    return path


def check(certificate: Path, key: Path | None) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, key, password="")
    except ssl.SSLError:
        raise Refusal("certificate_and_key", file=certificate) from None
    except OSError as error:
        file = key if key and certificate.exists() else certificate
        raise Refusal("bad_certificate", file=file, reason=error.strerror) from None


def _self_signed(names: list[x509.GeneralName]) -> bytes:
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    subject = x509.Name([x509.NameAttribute(NameOID.COMMON_NAME, "Igroskaz")])
    certificate = (
        x509.CertificateBuilder(subject, subject, key.public_key(), x509.random_serial_number())
        .not_valid_before(now - MARGIN)
        .not_valid_after(now + LIFETIME)
        .add_extension(x509.SubjectAlternativeName(names), critical=False)
        .add_extension(x509.BasicConstraints(ca=False, path_length=None), critical=True)
        .add_extension(x509.ExtendedKeyUsage([ExtendedKeyUsageOID.SERVER_AUTH]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem) + private


def _name(host: str) -> x509.GeneralName:
    try:
        return x509.IPAddress(ipaddress.ip_address(host))
    except ValueError:
        return x509.DNSName(host.encode("idna").decode())
