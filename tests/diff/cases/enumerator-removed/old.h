enum codec { CODEC_RAW, CODEC_ZIP, CODEC_LZ };
int codec_use(enum codec codec);
