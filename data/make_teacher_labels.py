"""Label the colour model's training photos with a teacher, so that training needs no PyTorch.

The teacher is the product of two models that err on different photos: SigLIP, which finds the thing and knows
materials, and the small colour net of release 0.3.0, which knows shades. Each object with some colour in it is
labelled a second time, dyed. An interrupted run goes on from colorsense-runs/teacher.

    uv run --with torch,transformers,sentencepiece python data/make_teacher_labels.py
"""

from pathlib import Path

import numpy as np
from siglip import Siglip
from tqdm import tqdm

from colorsense.files import BUNDLED
from colorsense.lab.datasets.photos import home_clothes, training_objects
from colorsense.lab.simulators.things.dyes import Dye, coloured_share, dyed
from colorsense.models import Model
from colorsense.pictures import load_picture

SHADE_NET = Path(__file__).parents[1] / "tests/stored/colour-0.3.0"
PROGRESS = Path("colorsense-runs/teacher")
BATCH = 32
COLOURED_ENOUGH = 0.12  # the share of a photo that a dye must reach
EMBEDDING_SIZE = 48


def training_photos() -> list[Path]:
    return [photo.path for photo in (*training_objects(), *home_clothes("train"))]


def views_of(paths: list[Path]) -> list[tuple[Path, Dye]]:
    rng, views = np.random.default_rng(0), [(path, Dye()) for path in paths]
    objects = {photo.path for photo in training_objects()}
    for path in paths:
        if path in objects and coloured_share(load_picture(path, 64)).mean() > COLOURED_ENOUGH:
            dye = rng.uniform(25, 335), rng.uniform(0.5, 1.15), rng.uniform(0.55, 1.1)
            views.append((path, Dye(*np.round(dye, 2).tolist())))
    return views


def main() -> None:
    siglip, shade_net, views = Siglip(), Model(SHADE_NET), views_of(training_photos())
    size = tuple(shade_net.config["input"]["shape"][1:3])
    PROGRESS.mkdir(parents=True, exist_ok=True)
    batches = []
    for start in tqdm(range(0, len(views), BATCH)):
        saved = PROGRESS / f"{start}-of-{len(views)}.npz"
        if not saved.exists():
            pictures = [dyed(load_picture(path), dye) for path, dye in views[start : start + BATCH]]
            by_shade = [shade_net(load_picture(pixels, size))["probabilities"] for pixels in pictures]
            np.savez(saved, embeddings=siglip.embed(pictures), by_shade=by_shade)
        batches.append(dict(np.load(saved)))
    embeddings, by_shade = (np.concatenate([batch[key] for batch in batches]) for key in ("embeddings", "by_shade"))

    names = siglip.probabilities(embeddings) * by_shade
    centred = embeddings - embeddings.mean(0)
    directions = np.linalg.svd(centred, full_matrices=False).Vh[:EMBEDDING_SIZE]
    compact = centred @ directions.T
    np.savez_compressed(
        BUNDLED / "teacher_labels.npz",
        photos=[path.stem for path, _ in views],
        dyes=[dye for _, dye in views],
        names=(names / names.sum(1, keepdims=True)).astype(np.float16),
        embeddings=(compact / np.abs(compact).max(1, keepdims=True) * 127).round().astype(np.int8),
    )


if __name__ == "__main__":
    main()
