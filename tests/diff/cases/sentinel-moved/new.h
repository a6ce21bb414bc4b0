enum codec { CODEC_RAW, CODEC_ZIP, CODEC_LZ, CODEC_COUNT };
int codec_use(enum codec codec);
