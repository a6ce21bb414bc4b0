struct camera;
int camera_close(struct camera **camera);
