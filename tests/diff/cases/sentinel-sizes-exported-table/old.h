enum codec { CODEC_RAW, CODEC_MAX };
extern const char *codec_names[CODEC_MAX];
