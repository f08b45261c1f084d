#!/usr/bin/env bash
# Prints the mean sentiment of the top-level comments on each of Hacker News's top stories.
# Usage: hacker-news.sh [STORIES [COMMENTS]], by default 10 stories and up to 30 comments on each.
set -euo pipefail
api=${HN_API:-https://hacker-news.firebaseio.com/v0}
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# Reads ids, and prints their items. The API answers null for an item that it does not have.
items() {
  while read -r id; do curl --fail --silent --show-error "$api/item/$id.json" | jq -c 'values'; done
}

curl --fail --silent --show-error "$api/topstories.json" |
  jq --argjson n "${1:-10}" '.[:$n][] | numbers' | items > "$work/stories.jsonl"

# A story with no comments has no "kids", and a deleted comment has no "text".
jq --argjson n "${2:-30}" '(.kids // [])[:$n][] | numbers' "$work/stories.jsonl" | items |
  jq -c 'select(.text and (.deleted or .dead | not)) | {story: .parent, text}' > "$work/comments.jsonl"

echo '{"groups": []}' > "$work/groups.json"
if [ -s "$work/comments.jsonl" ]; then
  glossa analyze --input "$work/comments.jsonl" --text-column text --group-by story --json --quiet \
    > "$work/groups.json"
fi

jq -r --slurpfile result "$work/groups.json" '
  (.id | tostring) as $id | ($result[0].groups | map(select(.group == $id))[0]) as $group
  | [($group.mean_sentiment | if . then . * 100 | round / 100 else "-" end), $group.count // 0,
     (.title // "" | gsub("[[:cntrl:]]"; " "))]
  | @tsv' "$work/stories.jsonl"
