# Guesses the point at PERCENT of the range that is left. The reply is 1 for "higher", -1 for "lower" and 0 for "found".
low=1
read -r high
while :; do
  guess=$((low + (high - low) * ${PERCENT:-50} / 100))
  echo "$guess"
  read -r reply
  case $reply in
    1) low=$((guess + 1)) ;;
    -1) high=$((guess - 1)) ;;
    *) exit ;;
  esac
done
