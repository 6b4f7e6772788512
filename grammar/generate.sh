#!/bin/sh
# Regenerates the Go lexer and parser from the .g4 files. Needs Java, and Maven
# to fetch ANTLR once.
set -eu
cd "$(dirname "$0")"

version=4.13.2
cache=$(dirname "$PWD")/.cache
jar=$cache/antlr4-$version-complete.jar
if [ ! -f "$jar" ]; then
	mvn --quiet --batch-mode org.apache.maven.plugins:maven-dependency-plugin:2.8:copy \
		"-Dartifact=org.antlr:antlr4:$version:jar:complete" "-DoutputDirectory=$cache"
fi

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
java -jar "$jar" -Dlanguage=Go -package grammar -no-listener -Werror -o "$out" PigLexer.g4 PigParser.g4

for file in pig_lexer.go pig_parser.go; do
	# ANTLR keeps a label in use with a goto after a return, which go vet calls
	# unreachable. Put that goto before the return, where it is never taken.
	sed -e '/goto errorExit \/\/ Trick/d' -e 's/^[[:space:]]*errorExit:/if false { goto errorExit }; errorExit:/' "$out/$file" |
		gofmt >"$file"
done
