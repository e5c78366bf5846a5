# Sourced by the launcher, in the checkout and in the archive alike: sets spark and class_path_wanted from its arguments.

# An option's value may look like an option itself.
spark='' class_path_wanted='' others='' arguments=("$@")
for ((i = 0; i < $#; i++)); do
  case ${arguments[i]} in
    --classpath) class_path_wanted=1 ;;
    --spark=*) spark=1 ;;
    --spark) spark=1 i=$((i + 1)) ;;
    -c | --command | -f | --file | --format | --conf | -init | --init) others=1 i=$((i + 1)) ;;
    *) others=1 ;;
  esac
done
[[ -z $others ]] || class_path_wanted=''
