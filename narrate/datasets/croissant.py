"""A dataset's card as Croissant 1.0 metadata (https://mlcommons.org/croissant/)."""

from pathlib import PurePosixPath
from typing import Any

from narrate.datasets.card import Card
from narrate.rows import COLUMNS, NUMBER_COLUMNS

_TERMS = (
    *("citeAs", "column", "equivalentProperty", "extract", "field", "fileObject", "fileProperty", "fileSet", "format"),
    *("includes", "isLiveDataset", "jsonPath", "key", "md5", "parentField", "path", "recordSet", "references", "regex"),
    *("repeated", "replace", "samplingRate", "separator", "source", "subField", "transform"),
)
_CONTEXT = {
    "@language": "en",
    "@vocab": "https://schema.org/",
    "sc": "https://schema.org/",
    "cr": "http://mlcommons.org/croissant/",
    "rai": "http://mlcommons.org/croissant/RAI/",
    "dct": "http://purl.org/dc/terms/",
    "conformsTo": "dct:conformsTo",
    "data": {"@id": "cr:data", "@type": "@json"},
    "dataType": {"@id": "cr:dataType", "@type": "@vocab"},
    "examples": {"@id": "cr:examples", "@type": "@json"},
    **{term: f"cr:{term}" for term in _TERMS},
}
_MEDIA_TYPES = {
    ".csv": "text/csv",
    ".jsonl": "application/jsonlines",
    ".parquet": "application/x-parquet",
    ".tsv": "text/tab-separated-values",
}


def croissant(card: Card) -> dict[str, Any]:
    """It has no date, so that the same input gives the same bytes."""
    optional = {"license": card.settings.licence, "creditText": " ".join(card.credits)}
    return {
        "@context": _CONTEXT,
        "@type": "sc:Dataset",
        "conformsTo": "http://mlcommons.org/croissant/1.0",
        "name": card.title,
        "version": f"{card.version}.0.0",
        "description": " ".join([f"{card.unit.capitalize()}s about classifiers' numbers.", *card.notes]),
        **{key: value for key, value in optional.items() if value},
        "distribution": [
            {
                "@type": "cr:FileObject",
                "@id": name,
                "name": name,
                "contentUrl": name,
                "contentSize": f"{file.size} B",
                "encodingFormat": _MEDIA_TYPES[PurePosixPath(name).suffix],
                "sha256": file.sha256,
            }
            for name, file in card.files.items()
        ],
        "recordSet": [_record_set(split) for split, counts in card.splits.items() if counts.rows],
    }


def _record_set(split: str) -> dict[str, Any]:
    fields = [
        {
            "@type": "cr:Field",
            "@id": f"{split}/{column}",
            "name": column,
            "description": meaning,
            "dataType": "sc:Integer" if column in NUMBER_COLUMNS else "sc:Text",
            "source": {"fileObject": {"@id": f"parquet/{split}.parquet"}, "extract": {"column": column}},
        }
        for column, meaning in COLUMNS.items()
    ]
    return {"@type": "cr:RecordSet", "@id": split, "name": split, "field": fields}
