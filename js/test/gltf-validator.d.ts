declare module "gltf-validator" {
  interface Report {
    /** A `severity` of 0 is an error, 1 a warning, 2 a remark and 3 a hint. */
    issues: { messages: { code: string; severity: number; pointer?: string }[] };
    info: { totalTriangleCount: number };
  }
  export function validateBytes(bytes: Uint8Array, options?: { ignoredIssues?: string[] }): Promise<Report>;
}
