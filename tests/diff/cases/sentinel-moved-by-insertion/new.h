enum codec { CODEC_RAW, CODEC_LZ, CODEC_ZIP, CODEC_MAX };
int codec_use(enum codec codec);
