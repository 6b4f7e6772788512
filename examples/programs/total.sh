awk '{ sum += $2; print $1 "\t" sum }'
