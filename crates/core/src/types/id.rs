//! Type ids. All but arrays, structs and buffers spell their type in their bits, and need no table.

use super::Texture;
use crate::{Access, AddressSpace};

crate::named_enum! {
    pub enum Scalar {
        Bool = "bool",
        AbstractInt = "AbstractInt",
        AbstractFloat = "AbstractFloat",
        I32 = "i32",
        U32 = "u32",
        F32 = "f32",
        F16 = "f16",
    }
}

impl Scalar {
    #[inline]
    pub const fn is_abstract(self) -> bool {
        matches!(self, Self::AbstractInt | Self::AbstractFloat)
    }

    #[inline]
    pub const fn is_integer(self) -> bool {
        matches!(self, Self::AbstractInt | Self::I32 | Self::U32)
    }

    #[inline]
    pub const fn is_float(self) -> bool {
        matches!(self, Self::AbstractFloat | Self::F32 | Self::F16)
    }

    /// What an abstract number becomes when nothing else decides.
    #[inline]
    pub const fn concrete(self) -> Self {
        match self {
            Self::AbstractInt => Self::I32,
            Self::AbstractFloat => Self::F32,
            concrete => concrete,
        }
    }

    /// The size in bytes, which is also the alignment.
    #[inline]
    pub const fn size(self) -> u32 {
        if matches!(self, Self::F16) { 2 } else { 4 }
    }

    #[inline]
    const fn from_bits(bits: u32) -> Self {
        match bits & 7 {
            0 => Self::Bool,
            1 => Self::AbstractInt,
            2 => Self::AbstractFloat,
            3 => Self::I32,
            4 => Self::U32,
            5 => Self::F32,
            _ => Self::F16,
        }
    }
}

/// A type. Equal ids are equal types; [`Types::kind`](super::Types::kind) takes any of them apart.
///
/// The low 24 bits are an index. For scalars, vectors and matrices it is `shape * 8 + scalar`. The high bits make
/// a reference or a pointer (a *view*) of the indexed type, with its address space and access mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Type(u32);

const FIRST_VECTOR: u32 = 8;
const FIRST_MATRIX: u32 = 4 * 8;
const NUMERIC_END: u32 = 13 * 8;
const FIRST_TEXTURE: u32 = Type::SIMPLE_COUNT as u32;
const FIRST_IN_TABLE: u32 = FIRST_TEXTURE + Texture::CODES;
const INDEX_MASK: u32 = (1 << 24) - 1;
const SPACE_SHIFT: u32 = 24;
const ACCESS_SHIFT: u32 = 27;
const REFERENCE: u32 = 1 << 29;
const POINTER: u32 = 1 << 30;

impl Type {
    pub const BOOL: Self = Self::scalar(Scalar::Bool);
    pub const ABSTRACT_INT: Self = Self::scalar(Scalar::AbstractInt);
    pub const ABSTRACT_FLOAT: Self = Self::scalar(Scalar::AbstractFloat);
    pub const I32: Self = Self::scalar(Scalar::I32);
    pub const U32: Self = Self::scalar(Scalar::U32);
    pub const F32: Self = Self::scalar(Scalar::F32);
    pub const F16: Self = Self::scalar(Scalar::F16);
    /// The type of what has no value.
    pub const VOID: Self = Self(NUMERIC_END);
    /// The type of what was already reported as wrong.
    pub const ERROR: Self = Self(NUMERIC_END + 1);
    pub const SAMPLER: Self = Self(NUMERIC_END + 2);
    pub const SAMPLER_COMPARISON: Self = Self(NUMERIC_END + 3);
    pub const ATOMIC_I32: Self = Self(NUMERIC_END + 4);
    pub const ATOMIC_U32: Self = Self(NUMERIC_END + 5);
    pub const ATOMIC_VEC2U: Self = Self(NUMERIC_END + 6);
    /// Every type above, and every vector and matrix, has [`Self::bits`] below this: small enough for a dense table.
    pub const SIMPLE_COUNT: usize = 112;
    /// The same for the scalars and vectors alone.
    pub const VECTOR_COUNT: usize = FIRST_MATRIX as usize;
    /// How many arrays, structs and buffers can have an id.
    pub const TABLE_CAPACITY: usize = (INDEX_MASK - FIRST_IN_TABLE) as usize;

    #[inline]
    pub const fn scalar(scalar: Scalar) -> Self {
        Self(scalar as u32)
    }

    /// A vector of 2 to 4 components, or the scalar itself for a `width` of 1.
    #[inline]
    pub const fn vector(scalar: Scalar, width: u32) -> Self {
        Self((width - 1) * 8 + scalar as u32)
    }

    #[inline]
    pub const fn matrix(scalar: Scalar, columns: u32, rows: u32) -> Self {
        Self(FIRST_MATRIX + ((columns - 2) * 3 + rows - 2) * 8 + scalar as u32)
    }

    pub const fn texture(texture: Texture) -> Self {
        Self(FIRST_TEXTURE + texture.code())
    }

    /// The atomic of this type, if there is one.
    pub fn atomic(self) -> Option<Self> {
        [Self::ATOMIC_I32, Self::ATOMIC_U32, Self::ATOMIC_VEC2U].into_iter().find(|ty| ty.atomic_value() == Some(self))
    }

    /// What this type holds, if it is an atomic.
    #[inline]
    pub const fn atomic_value(self) -> Option<Self> {
        match self {
            Self::ATOMIC_I32 => Some(Self::I32),
            Self::ATOMIC_U32 => Some(Self::U32),
            Self::ATOMIC_VEC2U => Some(Self::vector(Scalar::U32, 2)),
            _ => None,
        }
    }

    #[inline]
    pub const fn bits(self) -> u32 {
        self.0
    }

    #[inline]
    pub const fn is_scalar(self) -> bool {
        self.0 < FIRST_VECTOR
    }

    #[inline]
    pub const fn is_vector(self) -> bool {
        self.0 >= FIRST_VECTOR && self.0 < FIRST_MATRIX
    }

    #[inline]
    pub const fn is_matrix(self) -> bool {
        self.0 >= FIRST_MATRIX && self.0 < NUMERIC_END
    }

    /// The scalar of a scalar, vector or matrix.
    #[inline]
    pub const fn leaf(self) -> Option<Scalar> {
        if self.0 < NUMERIC_END { Some(Scalar::from_bits(self.0)) } else { None }
    }

    /// This scalar, vector or matrix with another scalar.
    #[inline]
    pub const fn with_leaf(self, scalar: Scalar) -> Self {
        debug_assert!(self.0 < NUMERIC_END);
        Self(self.0 & !7 | scalar as u32)
    }

    /// 1 for a scalar, and the component count of a vector.
    #[inline]
    pub const fn width(self) -> Option<u32> {
        if self.0 < FIRST_MATRIX { Some(self.0 / 8 + 1) } else { None }
    }

    /// The columns and rows of a matrix.
    #[inline]
    pub const fn matrix_size(self) -> Option<(u32, u32)> {
        if !self.is_matrix() {
            return None;
        }
        let shape = (self.0 - FIRST_MATRIX) / 8;
        Some((shape / 3 + 2, shape % 3 + 2))
    }

    #[inline]
    pub fn as_texture(self) -> Option<Texture> {
        (FIRST_TEXTURE..FIRST_IN_TABLE).contains(&self.0).then(|| Texture::from_code(self.0 - FIRST_TEXTURE))
    }

    /// Whether it is a texture or a sampler.
    #[inline]
    pub const fn is_handle(self) -> bool {
        matches!(self, Self::SAMPLER | Self::SAMPLER_COMPARISON) || self.0 >= FIRST_TEXTURE && self.0 < FIRST_IN_TABLE
    }

    /// A pointer to this type, which is no view itself.
    #[inline]
    pub const fn pointer(self, space: AddressSpace, access: Access) -> Self {
        debug_assert!(!self.is_view());
        Self(self.0 | POINTER | (space as u32) << SPACE_SHIFT | (access as u32) << ACCESS_SHIFT)
    }

    #[inline]
    pub const fn reference(self, space: AddressSpace, access: Access) -> Self {
        self.pointer(space, access).to_reference()
    }

    #[inline]
    pub const fn is_pointer(self) -> bool {
        self.0 & POINTER != 0
    }

    #[inline]
    pub const fn is_reference(self) -> bool {
        self.0 & REFERENCE != 0
    }

    /// Whether it is a pointer or a reference.
    #[inline]
    pub const fn is_view(self) -> bool {
        self.0 > INDEX_MASK
    }

    /// The pointer to the same memory as this view.
    #[inline]
    pub const fn to_pointer(self) -> Self {
        Self(self.0 & !REFERENCE | POINTER)
    }

    /// The reference to the same memory as this view.
    #[inline]
    pub const fn to_reference(self) -> Self {
        Self(self.0 & !POINTER | REFERENCE)
    }

    /// The store type of a view. Any other type stays as it is.
    #[inline]
    pub const fn store(self) -> Self {
        Self(self.0 & INDEX_MASK)
    }

    /// The load rule: the store type of a reference. Any other type stays as it is.
    #[inline]
    pub const fn loaded(self) -> Self {
        if self.is_reference() { self.store() } else { self }
    }

    /// The same kind of view of `store`, or `store` itself if this is no view.
    #[inline]
    pub const fn with_store(self, store: Self) -> Self {
        Self(self.0 & !INDEX_MASK | store.0)
    }

    /// The address space of a view.
    #[inline]
    pub const fn space(self) -> AddressSpace {
        debug_assert!(self.is_view());
        AddressSpace::ALL[(self.0 >> SPACE_SHIFT & 7) as usize]
    }

    /// The access mode of a view.
    #[inline]
    pub const fn access(self) -> Access {
        debug_assert!(self.is_view());
        Access::ALL[(self.0 >> ACCESS_SHIFT & 3) as usize]
    }

    pub(super) const fn from_table_index(index: usize) -> Self {
        Self(FIRST_IN_TABLE + index as u32)
    }

    #[inline]
    pub(super) const fn table_index(self) -> Option<usize> {
        if self.0 >= FIRST_IN_TABLE && !self.is_view() { Some((self.0 - FIRST_IN_TABLE) as usize) } else { None }
    }
}
