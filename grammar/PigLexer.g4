// The words and signs of Pig Latin, after preprocessing.
//
// Any text can be cut into these tokens: what is wrong with it becomes one of
// the tokens that no parser rule takes, and so is reported as a syntax error.
lexer grammar PigLexer;

options { caseInsensitive = true; }

// These depend on their neighbours, so compiler/parse assigns them.
tokens {
    COMMAND,    // fs, sh, rmf and the like, at the start of a statement
    INSPECT,    // DUMP or DESCRIBE, there
    EXPLAIN,    // EXPLAIN or ILLUSTRATE, there
    SET,
    REGISTER,
    FIRST_WHEN, // a WHEN straight after CASE, which could else be a field
    TOO_DEEP    // the token that passes the limit on nesting
}

ALL       : 'all';
AND       : 'and';
AS        : 'as';
ASC       : 'asc';
ASSERT    : 'assert';
BAG       : 'bag';
BY        : 'by';
CACHE     : 'cache';
CASE      : 'case';
COGROUP   : 'cogroup';
CROSS     : 'cross';
CUBE      : 'cube';
DEFINE    : 'define';
DENSE     : 'dense';
DESC      : 'desc';
DISTINCT  : 'distinct';
ELSE      : 'else';
END       : 'end';
FALSE     : 'false';
FILTER    : 'filter';
FLATTEN   : 'flatten';
FOREACH   : 'foreach';
FULL      : 'full';
GENERATE  : 'generate';
GROUP     : 'group';
IF        : 'if';
IN        : 'in';
INNER     : 'inner';
INPUT     : 'input';
INTO      : 'into';
IS        : 'is';
JOIN      : 'join';
LEFT      : 'left';
LIMIT     : 'limit';
LOAD      : 'load';
MAP       : 'map';
MAPREDUCE : 'mapreduce';
MATCHES   : 'matches';
NATIVE    : 'native';
NOT       : 'not';
NULL      : 'null';
ONSCHEMA  : 'onschema';
OR        : 'or';
ORDER     : 'order';
OTHERWISE : 'otherwise';
OUTER     : 'outer';
OUTPUT    : 'output';
PARALLEL  : 'parallel';
PARTITION : 'partition';
RANK      : 'rank';
RIGHT     : 'right';
ROLLUP    : 'rollup';
SAMPLE    : 'sample';
SHIP      : 'ship';
SPLIT     : 'split';
STDERR    : 'stderr';
STDIN     : 'stdin';
STDOUT    : 'stdout';
STORE     : 'store';
STREAM    : 'stream';
THEN      : 'then';
THROUGH   : 'through';
TRUE      : 'true';
TUPLE     : 'tuple';
UNION     : 'union';
USING     : 'using';
WHEN      : 'when';

SCALAR_TYPE
    : 'boolean' | 'int' | 'long' | 'float' | 'double' | 'biginteger' | 'bigdecimal'
    | 'datetime' | 'chararray' | 'bytearray'
    ;

COMPARE_WORD : 'eq' | 'neq' | 'lt' | 'lte' | 'gt' | 'gte';

// A qualified name is one token, so any part of it may be a keyword. The `$`
// is for the name of a Java inner class.
NAME     : IDENTIFIER (('::' | '$') IDENTIFIER)*;
POSITION : '$' DIGITS;
INTEGER  : DIGITS;
NUMBER   : DIGITS ('l' | 'bi') | (DIGITS ('.' DIGITS)? | '.' DIGITS) ('e' [+-]? DIGITS)? ('f' | 'bd')?;
SHORTCUT : '\\' ('d' | 'de' | 'e' | 'i' | 'q');

STRING           : QUOTED;
MULTILINE_STRING : '\'' (~['\\] | '\\' .)* '\'';
BACKTICKS        : '`' ~'`'* '`';

COMPARE   : '==' | '!=' | '<' | '<=' | '>' | '>=';
ARROW     : '=>';
EQUALS    : '=';
PLUS      : '+';
MINUS     : '-';
STAR      : '*';
SLASH     : '/';
PERCENT   : '%';
QUESTION  : '?';
COLON     : ':';
SEMICOLON : ';';
COMMA     : ',';
DOTS      : '..';
DOT       : '.';
HASH      : '#';
AT        : '@';
LPAREN    : '(';
RPAREN    : ')';
LBRACE    : '{';
RBRACE    : '}';
LBRACKET  : '[';
RBRACKET  : ']';

BLANKS        : [ \t\r\n\f]+ -> skip;
LINE_COMMENT  : ('--' | '#!') ~[\r\n]* -> skip;
BLOCK_COMMENT : '/*' COMMENT_TEXT '*'+ '/' -> skip;

// Mistakes.
UNCLOSED_COMMENT : '/*' COMMENT_TEXT '*'*;
UNCLOSED_STRING  : '\'' (~['\\] | '\\' .)*;
DOUBLE_QUOTED    : '"' ~["\r\n]* '"';
FOREIGN_SIGN     : '<>' | '&&' | '||' | '//';
STRAY            : .;

fragment IDENTIFIER   : [a-z] [a-z0-9_]*;
fragment DIGITS       : [0-9]+;
fragment QUOTED       : '\'' (~['\\\r\n] | '\\' ~[\r\n])* '\'';
fragment COMMENT_TEXT : (~'*' | '*'+ ~[*/])*;

// What follows the first word of a command is words between blanks, up to a
// semicolon or the end of the line. Comments are narrower than elsewhere, to
// leave globs alone.
mode LINE;

LINE_REMARK
    : ('/*' '*'* [ \t] (~[*\r\n] | '*'+ ~[*/\r\n])* '*'+ '/' | '/*' ~[*/\r\n]* '*/') -> skip
    ;
LINE_END
    : ([;\r\n] | '--' ~[\r\n]* | '/*' '*'* [ \t\r\n] COMMENT_TEXT '*'+ '/') -> type(SEMICOLON)
    ;
LINE_BLANKS : [ \t\f]+ -> skip;
LINE_USING  : 'using' -> type(USING);
LINE_AS     : 'as' -> type(AS);
LINE_STRING : QUOTED -> type(STRING);
WORD        : WORD_PART+ | PLAIN (PLAIN | ['"])*; // the second is for it's
LINE_QUOTE  : ['"] -> type(UNCLOSED_STRING);

fragment WORD_PART : QUOTED | '"' (~["\\\r\n] | '\\' ~[\r\n])* '"' | '\\' ~[\r\n]? | PLAIN;
fragment PLAIN     : ~[ \t\f\r\n;'"\\];
