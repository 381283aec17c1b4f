"""Problems from scikit-learn's built-in data, for a first project that needs no download."""

from sklearn import datasets

from explain.tables import Problem, prepare, read_frame


def demo_problems() -> list[Problem]:
    cancer, wine = datasets.load_breast_cancer(as_frame=True), datasets.load_wine(as_frame=True)
    tumours = cancer.data.filter(like="mean ").assign(diagnosis=cancer.target_names[cancer.target])
    wines = wine.data.rename(columns={"od280/od315_of_diluted_wines": "light absorbance ratio"})
    wines = wines.rename(columns=lambda name: name.replace("_", " "))
    wines["cultivar"] = wine.target.map({0: "Barolo", 1: "Grignolino", 2: "Barbera"})
    return [
        prepare(read_frame(tumours, "breast cancer"), "diagnosis", task="Breast cancer diagnosis"),
        prepare(read_frame(wines, "wine"), "cultivar", task="Wine cultivar"),
    ]
