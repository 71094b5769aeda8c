#!/usr/bin/python3
"""Serve PubMed Central's bucket on loopback, with an article of one figure under every id.

usage: mock_bucket.py IMAGE
"""

import hashlib
import json
import re
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path


def reply(path):
    article = re.search(r"PMC\d+", path)[0]
    files = {
        "a.xml": f"""<article><front><article-meta><article-id pub-id-type="pmc">{article}</article-id>
            </article-meta></front><body><fig><graphic href="a"/></fig></body></article>""".encode(),
        "a.jpg": Path(sys.argv[1]).read_bytes(),
    }
    if path.startswith("/?"):
        prefixes = f"<CommonPrefixes><Prefix>{article}.1/</Prefix></CommonPrefixes>"
        return f"<ListBucketResult>{prefixes}</ListBucketResult>".encode()
    if path.startswith("/metadata/"):
        xml, image = (f"s3://b/{article}.1/{n}?md5={hashlib.md5(b).hexdigest()}" for n, b in files.items())
        return json.dumps({"xml_url": xml, "media_urls": [image], "license_code": "CC BY"}).encode()
    return files[Path(path).name]


class Bucket(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.end_headers()
        self.wfile.write(reply(self.path))


server = HTTPServer(("127.0.0.1", 0), Bucket)
print(f"http://127.0.0.1:{server.server_port}", flush=True)
server.serve_forever()
