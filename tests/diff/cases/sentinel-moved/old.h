enum codec { CODEC_RAW, CODEC_ZIP, CODEC_COUNT };
int codec_use(enum codec codec);
