#!/bin/sh
# Builds examples/image-resizer as a project of its own, on the connector that this checkout has packaged.
# Nothing of ours is installed: the build gets a temporary repository, which has our jars and links to everything else
# in the user's. Usage: tools/build-example.sh [the user's Maven repository]
set -eu
cd "$(dirname "$0")/.."
shared=${1:-$HOME/.m2/repository}
repository=$(mktemp -d)
trap 'rm -rf "$repository"' EXIT

mkdir "$repository/dev"
for group in "$shared"/* "$shared"/dev/*; do
    case ${group#"$shared"/} in
    dev | dev/orderflow | *'*') ;;
    *) ln -s "$group" "$repository/${group#"$shared"/}" ;;
    esac
done

version=$(sed -n 's,^  <version>\(.*\)</version>,\1,p' pom.xml)
add() {
    folder=$repository/dev/orderflow/$1/$version
    mkdir -p "$folder"
    cp "$2/pom.xml" "$folder/$1-$version.pom"
    [ "$2" = . ] || cp "$2/target/$1-$version.jar" "$folder"
}
add orderflow .
add streams streams/core
add streams-connector streams/connector

rm -rf examples/image-resizer/target
mvn -B -q -f examples/image-resizer -Dmaven.repo.local="$repository" -Dmaven.test.skip package
