"""How each report opens: its paper, and its data in words."""

_COLOUR_PAPER = (
    "The paper is “Evaluation of Colour Recognition Algorithms with a Palette Designed for Applications which Aid "
    "People with Visual Impairment”. It sees a photo as one colour, and names that with a decision tree (tree), a "
    "support vector machine (svm) or k nearest neighbours (knn)."
)
_INVERSION_PAPER = "The paper is Paliotta's article on a convolutional net for handwritten digits."
_ROTATION_PAPER = "The paper is Wang's “Analyzing and improving CNN performance with rotated and blurred images”."
_PAPER_OF_STUDY = {
    **dict.fromkeys(["classifiers", "pixel", "textile"], _COLOUR_PAPER),
    "inversion": _INVERSION_PAPER,
    **dict.fromkeys(["rotation", "blur", "cifar_rotation"], _ROTATION_PAPER),
    "ishihara": "The paper is “Number Recognition Through Color Distortion Using Convolutional Neural Networks”.",
    "acuity": "The paper is “Machine Visual Acuity”.",
}
_PAPERS_FIGURES = (
    "Percentages are accuracies, the share of answers that are right, unless a heading names something else. "
    "A column headed “ours” is this run, and one headed “paper” is quoted from the paper."
)

_MNIST = "MNIST is handwritten digits, 28 pixels square."
_CLOTHES = "home_clothes is amateur phone photos of single garments, in people's own homes and light."
_EBAY = "ebay is sellers' photos of cars, dresses, pottery and shoes."
_PIXELS = "The pixel set is the colour values of the NTC, RAL and Resene lists, relabelled with the 14 palette names."
_SETS = {
    "home_clothes": f"{_CLOTHES} No photographer is in both its training and its test photos.",
    "ebay": _EBAY,
    "objects_val": "objects_val is photos of everyday things other than clothes, from Caltech 101 and RealWaste.",
    "myntra": "myntra is an online shop's photos of clothes and accessories, many of them worn.",
    "digistyle": "digistyle is small photos from an online fashion shop's catalogue.",
    "fabric_swatches": "fabric_swatches is makers' close-ups of plain quilting cotton.",
    "trust": f"{_CLOTHES} {_EBAY} A trial shows the same photos again, changed in one way.",
    "aim": f"{_CLOTHES} {_EBAY} Named is the accuracy of the best guess.",
    "clips": f"{_CLOTHES} The displays are photos of seven-segment panels, pumps, meters and monitors.",
    "codingtrain": "codingtrain is single colour values, each named by one person in an online survey.",
    "displays": (
        "The seg_ sets are photos of seven-segment displays: seg_mixed of clocks, panels and meters, "
        "seg_gaspump_kazmiekr and seg_fuel_sacha of fuel pumps, seg_meter_yuva of electricity meters, and "
        "seg_bp_clifford of blood pressure monitors. svhn_full is door numbers, hand_orand_car_a is amounts written on "
        "cheques, and everyday is devices, lifts, doors, prices and dates."
    ),
    "pixel": _PIXELS,
    "textile": (
        f"{_PIXELS} The other sets are simulated pictures of cloth: textile1 has five of each colour in daylight, "
        "textile2 five under a tungsten lamp, and cloth ten under seven kinds of lamp."
    ),
    "digit": f"{_MNIST} USPS is handwritten digits from envelopes, 16 pixels square.",
    **dict.fromkeys(["mnist", "mnist-inverted", "rotation", "blur"], _MNIST),
    "cifar-rotation": "CIFAR-10 is photos of ten kinds of animal and vehicle, 32 pixels square.",
    "plates": (
        "A plate hides a number in coloured dots. ishihara_real is scans of printed plates, and ishihara_generated is "
        "plates made by other people's programs."
    ),
    "ishihara": f"{_MNIST} A simulated plate hides one in dots, in the colours of the Ishihara plate with that number.",
    "acuity": "Optotypes are the letters, numbers and pictures on eye charts.",
}


def introduction(dataset: str, study: str) -> list[str]:
    """A user's own folder needs no description."""
    paper = _PAPER_OF_STUDY.get(study)
    sets = _SETS.get(dataset)
    if (dataset, study) == ("home_clothes", "classifiers"):
        sets = f"{sets} {_EBAY}"
    return list(filter(None, [paper, sets, paper and _PAPERS_FIGURES]))
