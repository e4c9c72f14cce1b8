//! Graphics cards, through Vulkan, Metal or Direct3D 12.
//!
//! Only [`Placements::count_on`](crate::Placements::count_on) uses one.

mod dispatch;
mod visible;

use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock};

use queens_board::{Error, Result, bail};
use wgpu::DeviceType;

/// The vendor's number on the PCI bus.
const NVIDIA: u32 = 0x10de;

/// A graphics card, or a program that stands in for one.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Adapter {
    /// Its number for [`Gpu::open`].
    pub index: usize,
    /// The name that its driver gives it.
    pub name: String,
    /// The programming interface that reaches it.
    pub interface: String,
    /// Whether it runs on the processor. Its speed then says nothing about a GPU's.
    pub is_software: bool,
    is_nvidia: bool,
}

impl Display for Adapter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kind = if self.is_software { ", a software adapter and no GPU" } else { "" };
        write!(f, "{}: {} ({}{kind})", self.index, self.name, self.interface)
    }
}

/// The adapters of this machine: separate cards first, and software last.
pub fn adapters() -> Vec<Adapter> {
    find_adapters().into_iter().map(|(adapter, _)| adapter).collect()
}

fn find_adapters() -> Vec<(Adapter, wgpu::Adapter)> {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor {
        flags: wgpu::InstanceFlags::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    });
    let found = pollster::block_on(instance.enumerate_adapters(wgpu::Backends::PRIMARY));
    let mut found: Vec<_> =
        found.into_iter().map(|adapter| (adapter.get_info(), adapter)).collect();
    found.sort_by_key(|(info, _)| {
        let kind = info.device_type;
        (
            kind == DeviceType::Cpu,
            kind != DeviceType::DiscreteGpu,
            info.backend as u8,
            info.device_pci_bus_id.clone(),
        )
    });
    // Two interfaces would show each card twice.
    let interface = found.first().map(|(info, _)| info.backend);
    found.retain(|(info, _)| Some(info.backend) == interface);
    let describe = |(index, (info, adapter)): (usize, (wgpu::AdapterInfo, _))| {
        let is_software = info.device_type == DeviceType::Cpu;
        let (interface, is_nvidia) = (info.backend.to_string(), info.vendor == NVIDIA);
        (Adapter { index, name: info.name, interface, is_software, is_nvidia }, adapter)
    };
    found.into_iter().enumerate().map(describe).collect()
}

/// An open adapter.
#[derive(Debug)]
pub struct Gpu {
    adapter: Adapter,
    pub(crate) device: wgpu::Device,
    queue: wgpu::Queue,
    /// The first thing that went wrong. No result counts after it.
    failure: Arc<OnceLock<String>>,
}

impl Gpu {
    /// Opens one of the [`adapters`].
    pub fn open(index: usize) -> Result<Self> {
        Self::open_among(&find_adapters(), index)
    }

    /// Opens the card that `CUDA_VISIBLE_DEVICES` names, or without that variable the first adapter.
    /// It is an error if the variable cannot be matched to a card for certain.
    pub fn open_default() -> Result<Self> {
        let found = find_adapters();
        let adapters: Vec<Adapter> = found.iter().map(|(adapter, _)| adapter.clone()).collect();
        let [visible, order] = ["CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"]
            .map(|name| std::env::var_os(name).map(|value| value.to_string_lossy().into_owned()));
        Self::open_among(&found, visible::choose(&adapters, visible.as_deref(), order.as_deref())?)
    }

    fn open_among(found: &[(Adapter, wgpu::Adapter)], index: usize) -> Result<Self> {
        if found.is_empty() {
            bail!(
                "no GPU adapter was found: install the card's driver and the Vulkan loader \
                 (on Debian, libvulkan1 with nvidia-vulkan-icd or mesa-vulkan-drivers); in a container, \
                 set NVIDIA_DRIVER_CAPABILITIES=graphics; if the loader misses the driver, point \
                 VK_DRIVER_FILES at its JSON file"
            );
        }
        let Some((adapter, handle)) = found.get(index).cloned() else {
            let names: Vec<String> = found.iter().map(|(adapter, _)| adapter.to_string()).collect();
            bail!("there is no adapter {index}, only {}", names.join("; "));
        };
        let request =
            wgpu::DeviceDescriptor { required_limits: handle.limits(), ..Default::default() };
        let (device, queue) = pollster::block_on(handle.request_device(&request))
            .map_err(|error| Error::system(format!("cannot open adapter {adapter}: {error}")))?;
        let failure = Arc::new(OnceLock::new());
        let (on_loss, on_error) = (Arc::clone(&failure), Arc::clone(&failure));
        device.set_device_lost_callback(move |_, message| {
            on_loss.get_or_init(|| format!("the device was lost {message}"));
        });
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| {
            on_error.get_or_init(|| error.to_string());
        }));
        Ok(Self { adapter, device, queue, failure })
    }

    /// The adapter that is open.
    pub fn adapter(&self) -> &Adapter {
        &self.adapter
    }

    /// An error if anything has gone wrong on the device.
    pub(crate) fn check(&self) -> Result<()> {
        self.failure.get().map_or(Ok(()), |failure| Err(failed(failure)))
    }

    /// `wgpu` panics when a driver reports a lost device, and the job must still get to save.
    pub(crate) fn without_panic<T>(&self, call: impl FnOnce() -> Result<T>) -> Result<T> {
        catch_unwind(AssertUnwindSafe(call)).unwrap_or_else(|_| {
            Err(failed(self.failure.get_or_init(|| "a call to the device panicked".into())))
        })
    }
}

fn failed(cause: impl Display) -> Error {
    let cause = cause.to_string();
    Error::system(format!(
        "the GPU failed: {}",
        cause.split_whitespace().collect::<Vec<_>>().join(" ")
    ))
}
