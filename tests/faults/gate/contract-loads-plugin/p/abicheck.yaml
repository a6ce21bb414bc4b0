flags: [-fplugin=./it.so]
