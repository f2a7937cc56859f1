#!/bin/sh
# Stands in for Node when Emscripten links. Its five passes over the JavaScript glue take half of a
# small link, and an edit to C++ seldom changes what they read, so their output is kept in the cache.

case $1 in
*/acorn-optimizer.mjs) ;;
*) exec "$TWINTICK_LINK_NODE" "$@" ;;
esac
mkdir -p "$TWINTICK_PASSES" && draft=$(mktemp -d) || exec "$TWINTICK_LINK_NODE" "$@"
trap 'rm -rf "$draft"' EXIT

optimizer=$1 input=$2 output=
shift 2
for word; do
  shift
  case $word-$output in
  -o-) output=next ;;
  *-next) output=$word ;;
  *) set -- "$@" "$word" ;;
  esac
done

{ echo "$optimizer $*" && cat "$optimizer" "$input"; } >"$draft/question" || exit
kept=$TWINTICK_PASSES/pass-$(printf %08x%08x $(cksum <"$draft/question"))
if cmp -s "$draft/question" "$kept/question" && cp "$kept/answer" "$draft/answer"; then
  touch -c "$kept"
else
  "$TWINTICK_LINK_NODE" "$optimizer" "$input" "$@" >"$draft/answer" || exit
  # The question comes last, and so vouches for a whole answer.
  mkdir "$kept" 2>/dev/null && cp "$draft/answer" "$draft/question" "$kept"
fi
if [ "$output" ]; then cat "$draft/answer" >"$output"; else cat "$draft/answer"; fi
