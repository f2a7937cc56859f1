#!/bin/sh
set -e
mkdir -p dist
em++ -O3 -lembind bindings.cpp -o dist/codec.mjs
