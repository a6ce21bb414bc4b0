exclude: [broken.h]
