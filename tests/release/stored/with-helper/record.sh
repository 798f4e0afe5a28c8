#!/bin/sh
# Stores the files in this folder. Run it here with the `cgt` and `python` of af159cb, on 3.11.
# first-release-helped.jsonl is `cgt.sweep(helped, range(10))` of 608455c.
set -e
export PYTHONDONTWRITEBYTECODE=1
for game in alone helped Squares; do
    cgt sweep house_games.py:$game 0..9 --jobs 1 --out sweep-$game.jsonl
done
cgt sweep clobber 1..2 2 --jobs 1 --out sweep-clobber.jsonl
while read -r name position; do
    cgt solve $position --ask moves --jobs 1 --checkpoint checkpoint-$name.jsonl
done <<END
alone house_games.py:alone 9
helped house_games.py:helped 9
Squares house_games.py:Squares 9
pairs house_games.py:pairs 2 3
nim nim 2 3
col col grid:2x3
hex hex 2
clobber clobber 2 2
dots dots-and-boxes 1 1
END
python -c "
import cgt, house_games as games
cache = cgt.Cache()
for position in games.alone(9), games.helped(9), games.Squares(9), games.pairs(2, 3):
    cgt.solve(position, ask='value', method='search', cache=cache)
print(cache.save('cache.json'))"
