// expect: verdicts
@group(0) @binding(0) var<storage, read_write> count: atomic<u32>;
fn cut(x: f32) { if x < 0 { discard; } }

//--- lacks %discarded: without derivatives, it kills at once
@fragment fn main(@location(0) x: f32) { cut(x); atomicAdd(&count, 1); }

//--- lacks OpAtomicIAdd: and the rest of its block goes
@fragment fn main(@location(0) x: f32) { if x < 0 { discard; if x < 1 { atomicAdd(&count, 1); } } }

//--- contains %previous: with derivatives, a flag holds writes back
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { cut(x); return dpdx(x) + f32(atomicAdd(&count, 1)); }

//--- contains %previous: also in a function that does not discard itself
fn counted() -> u32 { return atomicAdd(&count, 1); }
@fragment fn main(@location(0) x: f32) -> @location(0) f32 { cut(x); return dpdx(x) + f32(counted()); }

//--- contains OpKill: and the invocation is killed at the end
@fragment fn main(@location(0) x: f32) { cut(x); _ = dpdx(x); }

//--- contains %discarded: in a continuing block
@fragment fn main(@location(0) x: f32) { loop { continuing { discard; break if x > 0; } } }

//--- contains %discarded: in a function that a continuing block calls
@fragment fn main(@location(0) x: f32) { loop { continuing { cut(x); break if x > 0; } } }

//--- contains OpKill: before a value that the continuing block uses
@fragment fn main(@location(0) x: f32) { loop { discard; let y = x * 2; continuing { break if y > 0; } } }

//--- lacks %previous: an entry point that cannot discard has no guards
// flags: --all-entry-points
@fragment fn cutting(@location(0) x: f32) { cut(dpdx(x)); }
@compute @workgroup_size(1) fn counting() { atomicStore(&count, atomicAdd(&count, 1)); }
