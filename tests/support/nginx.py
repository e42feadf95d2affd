"""A real nginx in front of a server."""

import subprocess
from contextlib import contextmanager

from tests.support.programs import eventually, listens, needs

CONFIGURATION = """
daemon off; master_process off; pid nginx.pid; events {{}}
http {{
    access_log off;
    client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
    server {{ listen 127.0.0.1:{port}{tls}; {location} }}
}}
"""


@contextmanager
def nginx(folder, port, location, tls=False):
    """With `tls`, gives the certificate to trust."""
    certificate = _self_signed(folder) if tls else None
    with_tls = " ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem" if tls else ""
    (folder / "nginx.conf").write_text(CONFIGURATION.format(port=port, tls=with_tls, location=location))
    with subprocess.Popen([needs("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
        try:
            eventually(lambda: listens(port))
            yield certificate
        finally:
            process.kill()


def _self_signed(folder):
    request = "req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=test -addext subjectAltName=IP:127.0.0.1"
    files = "-keyout key.pem -out certificate.pem"
    subprocess.run([needs("openssl"), *request.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    return folder / "certificate.pem"
