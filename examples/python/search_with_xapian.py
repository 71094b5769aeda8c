"""Indexes a collection, searches it, and adds a region query to a plain Xapian search.

usage: search_with_xapian.py NEW_INDEX FIGURES EXAMPLE_IMAGE
"""

import sys

import fovea
import xapian

folder, figures, image = sys.argv[1:]
print(fovea.index(folder, figures))
index = fovea.Index(folder)
example = fovea.Example(image)

for hit in index.search("liver lesion", [example], limit=3)["hits"]:
    print("fovea", hit["id"], round(hit["score"], 3))

enquire = xapian.Enquire(xapian.Database(folder))
enquire.set_query(
    xapian.Query(xapian.Query.OP_AND_MAYBE, xapian.Query("lesion"), index.region_query(example, 5))
)
for match in enquire.get_mset(0, 3):
    print("xapian", match.document.get_value(0).decode(), round(match.weight, 3))
