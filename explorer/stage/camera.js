// The camera of a 3D panel: an eye and a centre, with the third axis always upright.

const LEAST_TILT = 0.01; // radians from straight above or below, where the eye alone would not give the angle
const DIGITS = 4;

/**
 * @param {number[]} centre
 * @param {number} distance
 * @param {number} azimuth
 * @param {number} elevation
 */
function cameraAt(centre, distance, azimuth, elevation) {
  const most = Math.PI / 2 - LEAST_TILT;
  const up = Math.min(Math.max(elevation, -most), most);
  const heading = [Math.cos(azimuth) * Math.cos(up), Math.sin(azimuth) * Math.cos(up), Math.sin(up)];
  const eye = centre.map((value, axis) => value + distance * heading[axis]);
  return [...eye, ...centre].map((value) => Number(value.toFixed(DIGITS)));
}

/** @param {number[]} camera */
function anglesOf(camera) {
  const centre = camera.slice(3);
  const [x, y, z] = centre.map((value, axis) => camera[axis] - value);
  return {
    centre,
    distance: Math.hypot(x, y, z),
    azimuth: Math.atan2(y, x),
    elevation: Math.atan2(z, Math.hypot(x, y)),
  };
}

/**
 * A camera that shows the same again.
 * @param {number[]} camera
 * @param {number[]} right The direction in the first two axes that points right on the screen.
 */
export function reproducible(camera, [x, y]) {
  const { centre, distance, elevation } = anglesOf(camera);
  return cameraAt(centre, distance, Math.atan2(-x, y), elevation);
}

/**
 * @param {number[]} camera
 * @param {number} across In radians, as a drag to the right would turn it.
 * @param {number} down
 */
export function turned(camera, across, down) {
  const { centre, distance, azimuth, elevation } = anglesOf(camera);
  return cameraAt(centre, distance, azimuth - across, elevation + down);
}
