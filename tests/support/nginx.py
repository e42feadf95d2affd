"""A real nginx in front of a server."""

import subprocess
from contextlib import contextmanager

from tests.support.programs import eventually, listens, needs

ALONE = "daemon off; master_process off; pid nginx.pid;"
OWN_FOLDERS = " ".join(f"{kind}_temp_path temp;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
CONFIGURATION = """
events {{}}
http {{
    access_log off;
    server {{ listen 127.0.0.1:{port}{tls}; {location} }}
}}
"""


@contextmanager
def nginx(folder, port, location, tls=False):
    """With `tls`, gives the certificate to trust."""
    certificate = _self_signed(folder) if tls else None
    with_tls = " ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem" if tls else ""
    with running(folder, port, CONFIGURATION.format(port=port, tls=with_tls, location=location)):
        yield certificate


@contextmanager
def running(folder, port, configuration):
    """As one process, with all its files in `folder`."""
    contained = ALONE + configuration.replace("http {", f"http {{ {OWN_FOLDERS}", 1)
    (folder / "nginx.conf").write_text(contained)
    with subprocess.Popen([needs("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            eventually(lambda: listens(port))
            yield
        finally:
            process.kill()


def _self_signed(folder):
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout key.pem -out certificate.pem"
    subprocess.run([needs("openssl"), *request.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"
