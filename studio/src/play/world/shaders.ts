/**
 * Lamps cost nothing while the game runs: their light is baked into two small maps of the floor, one of its colour and
 * one of where it comes from. Only a few lights are live.
 */
export const liveLights = 3;
export const clouds = 2;

/** Distance, gas and smoke, and then the eye. */
const air = /* glsl */ `
uniform float time;
uniform vec3 haze;
uniform vec3 cloudLow[${clouds}];
uniform vec3 cloudHigh[${clouds}];
uniform vec4 cloudPaint[${clouds}];

// What the air adds on the way to a point, and how much of that point is left.
vec4 airBefore(vec3 point) {
  vec3 ray = point - cameraPosition;
  float distance = length(ray);
  float inRange = 1.0 - smoothstep(28.0, 41.0, distance);
  float left = exp(-distance * distance * 0.0016) * inRange;
  vec3 added = haze * (1.0 - left) * inRange;
  for (int index = 0; index < ${clouds}; index++) {
    if (cloudPaint[index].a <= 0.0) break;
    vec3 one = (cloudLow[index] - cameraPosition) / ray;
    vec3 other = (cloudHigh[index] - cameraPosition) / ray;
    vec3 enters = min(one, other);
    vec3 leaves = max(one, other);
    float from = max(max(enters.x, enters.y), max(enters.z, 0.0));
    float to = min(min(leaves.x, leaves.y), min(leaves.z, 1.0));
    vec3 wisp = cameraPosition + ray * min(to, from + 2.5 / distance);
    float swirl = sin(wisp.x * 1.3 + time * 0.7 + sin(wisp.z * 1.7 - time * 0.5)) * sin(wisp.z + wisp.y * 1.9 + time * 0.6);
    float through = exp(-max(to - from, 0.0) * distance * cloudPaint[index].a * (1.0 + 0.35 * swirl));
    added = mix(cloudPaint[index].rgb * (1.0 + 0.3 * swirl), added, through);
    left *= through;
  }
  return vec4(added, left);
}

vec3 developed(vec3 light) {
  return sqrt(clamp(light * (2.3 * light + 0.22) / (light * (2.2 * light + 0.75) + 0.2), 0.0, 1.0));
}
`;

/** A face is textured along the axis that it most nearly faces, so no mesh needs coordinates for that. */
export const surfaceVertex = /* glsl */ `
attribute vec4 paint;
uniform float repeat;
varying vec3 point, facing, across;
varying vec4 colour;
varying vec2 spot;
varying float patchiness;

void main() {
  vec3 size = abs(normal);
  bool isLevel = size.y > max(size.x, size.z);
  vec3 right = isLevel ? vec3(sign(normal.y), 0, 0) : size.x > size.z ? vec3(0, 0, -sign(normal.x)) : vec3(sign(normal.z), 0, 0);
  spot = vec2(dot(position, right), isLevel ? -position.z : position.y) * repeat;
  facing = normalize(mat3(modelMatrix) * normal);
  across = normalize(mat3(modelMatrix) * right);
  point = (modelMatrix * vec4(position, 1)).xyz;
  colour = paint;
  patchiness = sin(point.x * 0.83 + point.y * 1.1) * sin(point.z * 0.71 - point.y * 0.9 + 1.0);
  gl_Position = projectionMatrix * viewMatrix * vec4(point, 1);
}
`;

export const surfaceFragment = /* glsl */ `
${air}
uniform sampler2D surface, lampLight, lampPlaces;
uniform vec2 mapCorner, perMetre, perPixel;
uniform vec3 ambient, flash;
uniform vec4 growth, lightPlace[${liveLights}];
uniform vec3 lightColour[${liveLights}];
uniform float overgrown, gloss, relief, flicker;
varying vec3 point, facing, across;
varying vec4 colour;
varying vec2 spot;
varying float patchiness;

void main() {
  vec3 toEye = cameraPosition - point;
  float distance = length(toEye);
  toEye /= distance;
  float speckle = fract(52.98 * fract(dot(gl_FragCoord.xy, vec2(0.0671, 0.00584))));
  vec3 albedo = colour.rgb;
  float glow = max(colour.a, 0.0);
  float shine = max(-colour.a, gloss);

  #ifdef LIQUID
    vec2 drift = spot + 0.035 * sin(spot.yx * 7.0 + time * vec2(0.9, 0.7));
    vec4 texel = mix(texture2D(surface, drift + time * 0.012), texture2D(surface, drift.yx * 0.63 - time * 0.017), 0.4);
    float vein = 1.0 - smoothstep(0.18, 0.54, texel.b);
    albedo *= mix(1.0 + 0.5 * vein, mix(0.07, 1.3, vein), min(glow, 1.0));
    albedo.g *= 1.0 + vein * vein * glow * 0.4;
  #else
    vec4 texel = texture2D(surface, spot);
    float grown = smoothstep(0.95, 1.15, texel.a + overgrown * (0.8 + 0.5 * patchiness)) * step(0.01, overgrown);
    albedo = mix(albedo * mix(texel.b * 1.6, 1.0, min(glow, 1.0)), growth.rgb * (0.5 + texel.b), grown);
    glow += grown * growth.a;
  #endif
  #ifdef FADES
    // The party is a point and walks through furniture, which thins out rather than fill the view.
    if (distance < 0.42 + 0.3 * speckle) discard;
  #endif

  vec2 slope = (texel.rg - 0.5) * relief;
  vec3 normal = normalize(facing + across * slope.x + cross(facing, across) * slope.y);
  vec3 mirrored = reflect(-toEye, normal);

  // A wall takes the light of the ground in front of it.
  vec2 ahead = facing.xz * 0.42;
  vec4 lamps = texture2D(lampLight, (point.xz - mapCorner + ahead) * perMetre);
  vec4 places = texture2D(lampPlaces, (point.xz - mapCorner + ahead) * perMetre);
  vec3 toLamp = places.xyz / max(places.w, 0.0001) + vec3(ahead.x, -point.y, ahead.y);
  float level = 3.5 + dot(toLamp.xz, toLamp.xz);
  // Where lamps crowd together they add up to less, or a small room would be washed out.
  lamps.rgb *= flicker * level / (level + toLamp.y * toLamp.y) / (0.8 + 0.3 * places.w);
  toLamp = normalize(toLamp);
  vec3 light = lamps.rgb * (0.1 + 0.18 * max(dot(normal, toEye), 0.0) + 0.78 * max(dot(normal, toLamp), 0.0));
  float glint = max(dot(mirrored, toLamp), 0.0);
  vec3 sheen = lamps.rgb * pow(glint, 24.0);

  float headOn = max(dot(normal, toEye), 0.0);
  vec3 fill = ambient * lamps.a;
  light += fill * (0.42 + 0.16 * normal.y + headOn * headOn * (0.3 + 6.0 / (6.0 + distance * distance * 0.4)));
  sheen += fill * (0.5 * pow(max(mirrored.y * 0.6 + headOn * 0.6, 0.0), 6.0) + 0.25 * pow(1.0 - headOn, 4.0));

  #ifdef LIQUID
    // The lit walls, mirrored in the ripples.
    sheen += (lamps.rgb + fill) * pow(1.0 - headOn, 5.0) * (0.15 + 0.5 * vein) * step(glow, 0.0);
  #endif

  for (int index = 0; index < ${liveLights}; index++) {
    if (lightPlace[index].w <= 0.0) break;
    vec3 toLight = lightPlace[index].xyz - point;
    float reach = max(1.0 - dot(toLight, toLight) / (lightPlace[index].w * lightPlace[index].w), 0.0);
    light += lightColour[index] * reach * reach * reach * (0.15 + 0.85 * max(dot(normal, normalize(toLight)), 0.0));
  }

  vec3 seen = albedo * (light * max(1.0 - glow, 0.0) + glow) + sheen * shine * (0.1 + albedo) + flash;
  vec4 between = airBefore(point);
  vec2 offCentre = gl_FragCoord.xy * perPixel - 0.5;
  seen = (seen * between.a + between.rgb) * (1.0 - 1.1 * dot(offCentre, offCentre));
  gl_FragColor = vec4(developed(seen) + (speckle - 0.5) / 255.0, 1);
}
`;

export const puffVertex = /* glsl */ `
${air}
attribute vec4 place, tint;
attribute vec2 form;
varying vec4 colour;
varying vec2 offset;
varying float hardness;

void main() {
  vec4 seen = viewMatrix * vec4(place.xyz, 1);
  float distance = length(seen.xyz);
  // Drawn nearer than it is, so that the wall behind does not cut it.
  float nearer = 1.0 - min(place.w * 0.9, distance * 0.6) / distance;
  offset = position.xy * 2.0;
  hardness = form.y;
  vec4 between = airBefore(place.xyz);
  float fade = smoothstep(0.25, 0.9 + place.w * 0.5, distance);
  colour = vec4(tint.a > 0.0 ? developed(tint.rgb * between.a + between.rgb) * tint.a : developed(tint.rgb) * between.a, tint.a) * fade;
  gl_Position = projectionMatrix * vec4((seen.xyz + vec3(offset * vec2(1, form.x) * place.w, 0)) * nearer, 1);
}
`;

export const puffFragment = /* glsl */ `
varying vec4 colour;
varying vec2 offset;
varying float hardness;

void main() {
  float inside = max(1.0 - length(offset), 0.0);
  gl_FragColor = colour * mix(inside * inside, smoothstep(0.0, 0.7, inside), hardness);
}
`;

export const signVertex = /* glsl */ `
${air}
uniform sampler2D lampLight;
uniform vec2 mapCorner, perMetre;
uniform vec4 lightPlace[${liveLights}];
varying vec2 spot;
varying float clearness;

void main() {
  vec3 point = (modelMatrix * vec4(position, 1)).xyz;
  float lit = texture2D(lampLight, (point.xz - mapCorner + normalize(mat3(modelMatrix) * normal).xz * 0.42) * perMetre).a * 4.0;
  lit += step(distance(lightPlace[0].xyz, point), lightPlace[0].w);
  spot = uv;
  clearness = airBefore(point).a * clamp(lit, 0.15, 1.0) * smoothstep(0.4, 0.8, distance(point, cameraPosition));
  gl_Position = projectionMatrix * viewMatrix * vec4(point, 1);
}
`;

export const signFragment = /* glsl */ `
uniform sampler2D picture;
varying vec2 spot;
varying float clearness;

void main() {
  gl_FragColor = texture2D(picture, spot) * vec4(1, 1, 1, clearness);
}
`;
