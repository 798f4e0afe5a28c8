"""`cgt gaps`."""

import argparse

import cgt
from cgt_silver_dollar.theory import gaps


def main(argv):
    parser = argparse.ArgumentParser("cgt gaps", description="The gaps that count as Nim heaps.")
    parser.add_argument("coins", help="the squares that hold coins, as in 2,5,7,10")
    position = cgt.catalogue("silver-dollar").position(parser.parse_args(argv).coins)
    print(*gaps(position))
