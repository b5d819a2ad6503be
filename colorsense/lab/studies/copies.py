"""Finding the same photo twice, so that no test is passed from memory."""

from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import radius_neighbors_graph

from colorsense.lab.datasets.photos import PhotoSet
from colorsense.pictures import load_picture, on_white

_THUMBNAIL = 8, 8
_COPY_WITHIN = 2.5  # levels, as a root mean square: resizing or saving again moves a thumbnail less


def with_copies_joined(given: PhotoSet) -> PhotoSet:
    """The readable photos. Items that have a photo in common, at any size or quality, become one item."""
    given, thumbnails = given.read(_thumbnail)
    names, item_of = np.unique([photo.item for photo in given.photos], return_inverse=True)
    first, second = radius_neighbors_graph(np.array(thumbnails), _COPY_WITHIN * thumbnails[0].size ** 0.5).nonzero()
    links = coo_array((np.ones(len(first)), (item_of[first], item_of[second])), shape=(len(names), len(names)))
    group_of = connected_components(links, directed=False)[1]
    name_of_group = names[np.unique(group_of, return_index=True)[1]]
    items = name_of_group[group_of[item_of]].tolist()
    return replace(given, photos=[replace(photo, item=item) for photo, item in zip(given.photos, items, strict=True)])


def _thumbnail(path: Path) -> np.ndarray:
    return on_white(load_picture(path, _THUMBNAIL)).ravel().astype(np.float32)
