"""GeoJSON (RFC 7946): each feature that has an area is a region."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from cgt.base.words import listing, quote
from cgt.boards import outlines
from cgt.boards.builder import Builder, check_size
from cgt.boards.core import Board, Ring, Shape

_USUAL_FIELDS = ("name", "name_en", "admin", "label", "title", "nom", "nombre", "naam", "nome")
_NO_AREA = ("Point", "MultiPoint", "LineString", "MultiLineString")
_MAX_COORDINATE = 1e12


def from_geojson(data: Mapping[str, Any], builder: Builder, name_field: str | None) -> Board:
    """The map of a parsed GeoJSON document."""
    from cgt.boards.touching import borders

    areas = regions(data, builder, name_field)
    for i, j in borders(areas, builder):
        builder.border(i, j)
    shapes = outlines.projected([tuple(ring for part in area for ring in part) for area in areas])
    return builder.finish(shapes=shapes, points=tuple(map(outlines.label_point, shapes)))


def regions(data: Mapping[str, Any], builder: Builder, name_field: str | None) -> list[list[Shape]]:
    """Declare the regions, and return each one's polygons: an outer ring, then its holes."""
    features = _features(data)
    if not isinstance(features, list | tuple) or not all(isinstance(f, Mapping) for f in features):
        raise builder.error("a GeoJSON map must be a FeatureCollection with a list of features.")
    kept = [(n, f) for n, f in enumerate(features, 1) if not _has_no_area(f.get("geometry"))]
    unplaced = [(n, f) for n, f in kept if _is_null(f.get("geometry"))]
    kept = [(n, f) for n, f in kept if not _is_null(f.get("geometry"))]
    if not kept:
        raise builder.error("no feature is a Polygon or a MultiPolygon, so there are no regions.")
    check_size(len(kept))
    tables = [_properties(feature) for _, feature in kept]
    field = _name_field(tables, builder, name_field)
    others = [quote(key) for key in tables[0] if _tells_apart(tables, key)]
    advice = (
        f"name the regions by {listing(others, most=5)}" if others else "choose another property"
    )
    advice += " with --name-field (name_field in Python)."
    for number, feature in unplaced:
        name = _properties(feature).get(field or "")
        called = f", {quote(name)}," if name else ""
        builder.warn(f"feature {number}{called} has no geometry, and was left out.")
    areas: list[list[Shape]] = []
    for (number, feature), table in zip(kept, tables, strict=True):
        name = number if field is None else table.get(field)
        if not isinstance(name, str | int | float) or not str(name).strip():
            raise builder.error(f"feature {number} has no {quote(field)}. Add it, or {advice}")
        try:
            polygons = _polygons(feature.get("geometry"))
        except ValueError as error:
            raise builder.error(f"feature {number}, {quote(name)}, {error}.") from None
        i = builder.region(name)
        if i < len(areas) and outlines.meet_at_antimeridian(areas[i], polygons):
            areas[i] += polygons
            continue
        builder.declare(
            name, f"Merge the two features (the second is number {number}), or {advice}"
        )
        areas.append(polygons)
    return outlines.unwrapped(areas)


def _features(data: Mapping[str, Any]) -> Any:
    """A document is a collection of features, one feature, or bare geometry."""
    if data.get("type") in ("Polygon", "MultiPolygon", "GeometryCollection"):
        members = data.get("geometries")
        return [{"geometry": part} for part in (members if isinstance(members, list) else [data])]
    return [data] if data.get("type") == "Feature" else data.get("features")


def _parts(geometry: Any) -> list[Any]:
    """The simple geometries in a geometry, through any depth of collections."""
    parts, waiting = [], [geometry]
    while waiting:
        part = waiting.pop()
        members = part.get("geometries") if _kind(part) == "GeometryCollection" else None
        if isinstance(members, list | tuple):
            waiting += reversed(members)
        else:
            parts.append(part)
    return parts


def _has_no_area(geometry: Any) -> bool:
    parts = _parts(geometry)
    return bool(parts) and all(_kind(part) in _NO_AREA for part in parts)


def _is_null(geometry: Any) -> bool:
    """RFC 7946 allows null, and lets an empty list of coordinates stand for it."""
    return all(
        part is None or (isinstance(part, Mapping) and part.get("coordinates") in ([], (), [[]]))
        for part in _parts(geometry)
    )


def _kind(geometry: Any) -> Any:
    return geometry.get("type") if isinstance(geometry, Mapping) else None


def _properties(feature: Mapping[str, Any]) -> dict[str, Any]:
    found = feature.get("properties")
    table = {str(key): v for key, v in found.items()} if isinstance(found, Mapping) else {}
    if "id" in feature:
        table.setdefault("id", feature["id"])
    return table


def _tells_apart(tables: Sequence[dict[str, Any]], key: str) -> bool:
    given = [table.get(key) for table in tables]
    return all(isinstance(v, str | int) for v in given) and len(set(given)) == len(given)


def _name_field(
    tables: Sequence[dict[str, Any]], builder: Builder, asked: str | None
) -> str | None:
    """The property asked for; else a usual one; else the likeliest that tells regions apart."""
    keys = list(dict.fromkeys(key for table in tables for key in table))
    if asked in keys:
        return asked
    for wanted in _USUAL_FIELDS if asked is None else [asked.casefold()]:
        for key in keys:
            if key.casefold() == wanted:
                return key
    if asked is not None:
        known = listing(map(quote, keys), "and") or "none"
        raise builder.error(f"the features have no property {quote(asked)}. They have {known}.")
    return max(
        (key for key in tables[0] if _tells_apart(tables, key)),
        key=lambda key: ("name" in key.casefold(), not any(map(str.isdigit, str(tables[0][key])))),
        default=None,
    )


def _polygons(geometry: Any) -> list[Shape]:
    """The polygons of a geometry. A ValueError finishes the sentence "This feature ..."."""
    polygons: list[Shape] = []
    try:
        for part in _parts(geometry):
            if _kind(part) in ("Polygon", "MultiPolygon"):
                nested = part["coordinates"]
                for rings in [nested] if _kind(part) == "Polygon" else nested:
                    shape = tuple(map(_ring, rings))
                    if shape and len(set(shape[0])) > 2:  # Simplifying can flatten an islet.
                        polygons.append(tuple(ring for ring in shape if len(set(ring)) > 2))
    except (KeyError, TypeError, ValueError, OverflowError):
        raise ValueError("has coordinates that are not rings of [x, y] numbers") from None
    if not polygons:
        raise ValueError("has no outline. Give it a Polygon of three points or more, or remove it")
    return polygons


def _ring(points: Any) -> Ring:
    ring = tuple((float(x), float(y)) for x, y, *_ in points)
    if not all(abs(x) < _MAX_COORDINATE and abs(y) < _MAX_COORDINATE for x, y in ring):
        raise ValueError
    return ring
