//! The text of names.

use crate::Id;
use crate::layered::Layered;

crate::id! {
    /// A name. The lexer gives equal source names one symbol; generated names may repeat a text.
    pub struct Symbol;
}

#[derive(Clone, Debug, Default)]
struct Layer {
    text: String,
    bounds: Vec<(u32, u32)>,
}

#[derive(Clone, Debug, Default)]
pub struct Symbols(Layered<Layer>);

impl Symbols {
    pub fn with_capacity(names: usize, bytes: usize) -> Self {
        Self(Layered::new(Layer { text: String::with_capacity(bytes), bounds: Vec::with_capacity(names) }))
    }

    /// A new symbol, whether or not the text has one already.
    #[inline]
    pub fn add(&mut self, name: &str) -> Symbol {
        let symbol = Symbol::new(self.count());
        let own = &mut self.0.own;
        if own.bounds.is_empty() {
            own.text.reserve(256);
            own.bounds.reserve(32);
        }
        let start = own.text.len() as u32;
        own.text.push_str(name);
        own.bounds.push((start, own.text.len() as u32));
        symbol
    }

    /// Most short names as one number, the first byte lowest and with a zero after the last, and their length.
    #[inline]
    pub fn packed(&self, symbol: Symbol) -> Option<(u128, usize)> {
        let (layer, index) = self.0.locate(symbol.index());
        let (start, end) = layer.bounds[index];
        let length = (end - start) as usize;
        let block = layer.text.as_bytes()[start as usize..].first_chunk().filter(|block| length < block.len())?;
        Some((u128::from_le_bytes(*block) & ((1 << (8 * length)) - 1), length))
    }

    /// A name that only labels something. It is cut, since messages and generated names may repeat it without end.
    #[inline]
    pub fn label(&self, symbol: Symbol) -> &str {
        const LONGEST: usize = 256;
        let text = &self[symbol];
        if text.len() <= LONGEST { text } else { &text[..text.floor_char_boundary(LONGEST)] }
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.0.frozen_len() + self.0.own.bounds.len()
    }

    pub(crate) fn freeze(&mut self) {
        self.0.freeze(self.count());
    }
}

impl std::ops::Index<Symbol> for Symbols {
    type Output = str;
    #[inline]
    fn index(&self, symbol: Symbol) -> &str {
        let (layer, index) = self.0.locate(symbol.index());
        let (start, end) = layer.bounds[index];
        &layer.text[start as usize..end as usize]
    }
}
