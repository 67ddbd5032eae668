@fragment
fn main(@location(0) @interpolate(flat) n: i32) -> @location(0) i32 {
    var result: i32;
    for (var i = 1; i < n; i++) {
        result = n;
    }
    return result;
}
