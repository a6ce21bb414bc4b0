enum codec { CODEC_RAW, CODEC_LZ, CODEC_MAX };
extern const char *codec_names[CODEC_MAX];
