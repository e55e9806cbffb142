//! Checks what Python gives, and names the argument that is wrong.

use flipside::Reversi;
use flipside::reversi::Goal;
use numpy::{Element, PyArrayDescrMethods, PyArrayDyn, PyArrayMethods};
use numpy::{PyUntypedArray, PyUntypedArrayMethods, get_array_module};
use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::{prelude::*, types::PyTuple};

/// The most games or rows at once. Past the end of memory, Rust would abort the interpreter.
pub const MOST_ROWS: usize = 1 << 20;

pub fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn within(name: &str, value: i64, least: usize, most: usize) -> PyResult<usize> {
    let count = usize::try_from(value).ok().filter(|count| (least..=most).contains(count));
    count.ok_or_else(|| value_error(format!("{name} must be from {least} to {most}, not {value}")))
}

pub fn wrong_size(size: i64) -> PyErr {
    value_error(format!("size must be 4, 6 or 8, not {size}"))
}

pub fn start<const N: usize>(anti: bool) -> Reversi<N> {
    Reversi::new().with_goal(if anti { Goal::Fewest } else { Goal::Most })
}

/// Copies anything that NumPy takes for an array of this shape. Only a float may come from a float.
pub fn numbers<T: Element + Copy>(
    name: &str,
    given: &Bound<'_, PyAny>,
    shape: &[usize],
) -> PyResult<Vec<T>> {
    let py = given.py();
    let array = get_array_module(py)?.call_method1("asarray", (given,))?;
    let array = array.cast::<PyUntypedArray>()?;
    let wanted = numpy::dtype::<T>(py);
    let found = array.dtype();
    if ![b'i', b'u', wanted.kind()].contains(&found.kind()) {
        let kind = if wanted.kind() == b'f' { "numbers" } else { "integers" };
        return Err(PyTypeError::new_err(format!("{name} must be {kind}, not {found}")));
    }
    if array.shape() != shape {
        let [wanted, found] = [PyTuple::new(py, shape)?, PyTuple::new(py, array.shape())?];
        return Err(value_error(format!("{name} must have the shape {wanted}, not {found}")));
    }
    let in_rows = array.call_method1("astype", (wanted, "C"))?;
    Ok(in_rows.cast::<PyArrayDyn<T>>()?.to_vec()?)
}

/// Hands a vector over to NumPy, with no copy.
pub fn array<T: Element>(py: Python<'_>, values: Vec<T>, shape: &[usize]) -> PyResult<Py<PyAny>> {
    let shaped = numpy::ndarray::ArrayD::from_shape_vec(shape, values).map_err(value_error)?;
    Ok(PyArrayDyn::from_owned_array(py, shaped).into_any().unbind())
}
