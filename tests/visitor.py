"""Someone who uses a real server over HTTP, without a browser."""

import gzip
import http.client
import time
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

IDLE_SECONDS = 10


class Visitor:
    """Keeps one connection open and sends its cookies, as a browser does."""

    def __init__(self, url, cookies=None, tls=None):
        self.url = url
        self.cookies = SimpleCookie() if cookies is None else cookies
        self.last_used = time.monotonic()
        place = urlsplit(url).netloc
        self.connection = (
            http.client.HTTPSConnection(place, timeout=60, context=tls)
            if tls
            else http.client.HTTPConnection(place, timeout=60)
        )

    @property
    def cookie_header(self):
        return "; ".join(f"{k}={c.coded_value}" for k, c in self.cookies.items() if c.value)

    def sign_up(self, handle, password):
        self.get("/accounts/signup/")
        email = f"{handle}@example.com"
        self.post("/accounts/signup/", username=handle, email=email, password1=password)
        return self

    def sign_in(self, handle, password):
        self.get("/accounts/login/")
        self.post("/accounts/login/", login=handle, password=password)
        return self

    def get(self, path):
        response, body = self.request("GET", path)
        assert response.status == 200, (path, response.status)
        return gzip.decompress(body) if response.headers["Content-Encoding"] else body

    def post(self, path, **fields):
        """Where the form leads."""
        response, _ = self.send(path, **fields)
        assert response.status == 302, (path, response.status)
        return response.headers["Location"]

    def upload(self, path, text):
        """Where the form leads, which is sent one file."""
        part = 'Content-Disposition: form-data; name="files"; filename="games.csv"'
        body = f"--boundary\r\n{part}\r\n\r\n{text}\r\n--boundary--\r\n"
        headers = {
            "Origin": self.url,
            "Content-Type": "multipart/form-data; boundary=boundary",
            "X-CSRFToken": self.cookies["csrftoken"].value,
        }
        response, _ = self.request("POST", path, body.encode(), headers)
        assert response.status == 302, (path, response.status)
        return response.headers["Location"]

    def send(self, path, headers=None, **fields):
        fields["csrfmiddlewaretoken"] = self.cookies["csrftoken"].value
        return self.request("POST", path, urlencode(fields), {"Origin": self.url} | (headers or {}))

    def request(self, method, path, body=None, headers=None):
        usual = {
            "Accept-Encoding": "gzip",
            "Content-Type": "application/x-www-form-urlencoded",
            "Cookie": self.cookie_header,
        }
        if time.monotonic() - self.last_used > IDLE_SECONDS:
            self.connection.close()  # before the server does
        self.last_used = time.monotonic()
        try:
            self.connection.request(method, path, body, usual | (headers or {}))
            response = self.connection.getresponse()
            content = response.read()
        except (OSError, http.client.HTTPException):
            self.connection.close()  # so that the next request opens a new one
            raise
        for cookie in response.headers.get_all("Set-Cookie", []):
            self.cookies.load(cookie)
        return response, content
