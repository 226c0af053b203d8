//! Many lists in one allocation, and a table of distinct ones.

use std::hash::{BuildHasher, Hash};

use hashbrown::{DefaultHashBuilder, HashTable};

use crate::{Budget, Result};

/// Lists numbered from 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Lists<T = usize> {
    pub items: Vec<T>,
    ends: Vec<usize>,
}

impl<T> Lists<T> {
    pub fn push(&mut self, list: impl IntoIterator<Item = T>) {
        self.items.extend(list);
        self.ends.push(self.items.len());
    }

    #[inline]
    pub fn get(&self, number: usize) -> &[T] {
        &self.items[number.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[number]]
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }

    /// The lists and their items together.
    pub fn size(&self) -> usize {
        self.ends.len() + self.items.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &[T]> + Clone {
        (0..self.count()).map(|number| self.get(number))
    }
}

impl<L: IntoIterator<Item = usize>> FromIterator<L> for Lists {
    fn from_iter<I: IntoIterator<Item = L>>(all: I) -> Self {
        let mut lists = Self::default();
        all.into_iter().for_each(|list| lists.push(list));
        lists
    }
}

/// Distinct lists, numbered as they come. They are compared in full, never by hash alone.
#[derive(Default)]
pub struct Table<T = usize> {
    pub lists: Lists<T>,
    numbers: HashTable<u32>,
    hasher: DefaultHashBuilder,
}

impl<T: Copy + Eq + Hash> Table<T> {
    pub fn find(&self, list: &[T]) -> Option<usize> {
        let is_it = |&number: &u32| self.lists.get(number as usize) == list;
        self.numbers.find(self.hasher.hash_one(list), is_it).map(|&number| number as usize)
    }

    /// The list's number, which is new if the list is.
    pub fn add(&mut self, list: &[T], budget: &Budget) -> Result<usize> {
        budget.spend(16 + list.len())?;
        if let Some(number) = self.find(list) {
            return Ok(number);
        }
        budget.reserve(2, 16 + size_of_val(list))?;
        let number = self.lists.count();
        self.lists.push(list.iter().copied());
        let hash = |&number: &u32| self.hasher.hash_one(self.lists.get(number as usize));
        self.numbers.insert_unique(hash(&(number as u32)), number as u32, hash);
        Ok(number)
    }
}

impl Table {
    /// Whether a set holds one of these. All are in increasing order.
    pub fn has_subset_of(&self, set: &[usize], budget: &Budget) -> Result<bool> {
        let is_listed = self.find(set).is_some();
        budget.spend(if is_listed { set.len() } else { self.lists.size() })?;
        Ok(is_listed || self.lists.iter().any(|list| is_subset(list, set)))
    }
}

pub fn is_subset(part: &[usize], sorted: &[usize]) -> bool {
    part.iter().all(|member| sorted.binary_search(member).is_ok())
}

/// In increasing order, without repeats.
pub fn sorted<T: Ord>(members: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut set = Vec::from_iter(members);
    set.sort_unstable();
    set.dedup();
    set
}

/// Appends a number in seven bits a byte, low bits first. The top bit says that more follow.
pub fn push_packed(bytes: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}
